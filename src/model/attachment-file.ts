/** Where a file's bytes are. They are read only when the file is shown, saved or exported. */
export interface StoredFile {
  content: Blob;
  /** If `content` is a zip, the path of the file's entry. Further paths lead through zips inside it. */
  entries?: readonly string[];
  /** True if `content` is the base64url of the bytes, as in an HTML file. */
  isEncoded?: boolean;
}

/** A file that the user gave, and that a report may name as an attachment. */
export interface AttachmentPath {
  /** For an attachment inside an HTML file, the start of the paths of that file's documents. */
  path: string;
  /** The folder or zip that it was found in. */
  root?: string;
  /** The `arrival` of the reports that it was given with or added to. */
  arrival?: number;
  /** The id of the document that was showing when the user added it. */
  addedTo?: string;
  /** Its number in the HTML file that carries it. */
  carriedAs?: number;
}

export type AttachmentFile = AttachmentPath & StoredFile;

/** An attachment that the page must download first, from the command or from its own HTML file. */
export interface RemoteFile extends AttachmentPath, Pick<StoredFile, 'isEncoded'> {
  url: string;
}

/** The numbers that a document's attachments have in an HTML file, by their stated paths or their bodies' pointers. */
export type CarriedAttachments = Readonly<Record<string, number>>;
