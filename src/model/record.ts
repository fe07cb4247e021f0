/** Lists the documents that an export was made from, so that a filed copy can be traced to them. */
export interface FiledRecord {
  /** Says which version of Tallyglass wrote the export. */
  intro: string;
  documents: {
    name: string;
    /** The hash of the document as shared. The original's hash would let anyone test a guess at a removed value. */
    sha256?: string;
    remark?: string;
  }[];
}

export const RECORD_TITLE = 'Record';

export const describeRecorded = ({ sha256, remark }: FiledRecord['documents'][number]): string =>
  [sha256, remark && `(${remark})`].filter(Boolean).join(' ');
