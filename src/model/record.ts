/** What a filed copy rests on. */
export interface FiledRecord {
  /** Says which version wrote it. */
  intro: string;
  documents: {
    name: string;
    /** That of the document as it is shared, since the original's would let anyone test a guess at a removed value. */
    sha256?: string;
    remark?: string;
  }[];
}

export const RECORD_TITLE = 'Record';

export const describeRecorded = ({ sha256, remark }: FiledRecord['documents'][number]): string =>
  [sha256, remark && `(${remark})`].filter(Boolean).join(' ');
