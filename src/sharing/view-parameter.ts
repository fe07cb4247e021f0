import { fromBase64url, toBase64url } from '../lib/base64url.ts';
import { isDefaultView, parseView, type View } from '../model/view.ts';

/** The default view needs no parameter. */
export function encodeView(view: View | undefined): string | undefined {
  return view && !isDefaultView(view)
    ? toBase64url(new TextEncoder().encode(JSON.stringify(parseView(view))))
    : undefined;
}

export function decodeView(data: string | undefined): View | undefined {
  try {
    return data ? parseView(JSON.parse(new TextDecoder().decode(fromBase64url(data)))) : undefined;
  } catch {
    // A damaged view must not stop the document from opening.
    return undefined;
  }
}
