import { LIBRARY_PATH } from '../../lib/library-path.ts';

/** A line of a stack trace: from JavaScript, the JVM, .NET or Rust, from Python, or one that starts with its file. */
export const STACK_FRAME =
  /^\s*(?:at (?:.*(?:\)|:\d+|:line \d+)$)|❯ |File ".*", line \d|(?:# |from )?[^\s:]+\.\w+:\d+(?::\s?in | \+0x|$))/;

/** Frames that have no path, and are told by their package, or by having no source at all. */
const LIBRARY_CODE =
  /\((?:<anonymous>|native|index \d+)\)|[( ]node:|at (?:java|javax|jdk|sun|kotlin|junit|org\.(?:junit|testng|opentest4j|assertj|hamcrest|mockito|gradle|springframework|apache\.maven)|System|Microsoft|NUnit|Xunit)\./;

export const isLibraryFrame = (frame: string): boolean =>
  LIBRARY_PATH.test(frame.replaceAll('\\', '/')) || LIBRARY_CODE.test(frame);
