import { LIBRARY_PATH } from '../../lib/library-path.ts';

/** A line of a stack trace: from JavaScript, the JVM, .NET or Rust, from Python, or one that starts with its file. */
export const STACK_FRAME =
  /^\s*(?:at (?:.*(?:\)|:\d+|:line \d+)(?: \{)?$)|❯ |File ".*", line \d|(?:# |from )?[^\s:]+\.\w+:\d+(?::\s?in | \+0x|$))/;

/** A frame of Node itself, of a well-known package, or of code whose source is not known. */
const LIBRARY_CODE =
  /^\s*at (?!.*:(?:line )?\d)|[( ]node:|at (?:java|javax|jdk|sun|kotlin|junit|org\.(?:junit|testng|opentest4j|assertj|hamcrest|mockito|gradle|springframework|apache\.maven)|NUnit|Xunit)\./;

export const isLibraryFrame = (frame: string): boolean =>
  LIBRARY_PATH.test(frame.replaceAll('\\', '/')) || LIBRARY_CODE.test(frame);
