const DOWNLOAD_TIME = 60_000;

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name.replace(/^.*[/\\]/, '');
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
}

/** A name for something exported from a document, such as `run-redundant.csv`. */
export function exportName(documentName: string | undefined, ending: string): string {
  return (
    (documentName ?? 'report').replace(/(\.\w+)*( #\d+)?$/, '$2').replace(' #', '-') +
    ending.replace(/[^\w.-]+/g, '-')
  );
}
