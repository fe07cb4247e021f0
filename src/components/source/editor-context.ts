import { type ComponentType, createContext } from 'react';
import type { DocumentInfo } from '../../worker/page-info.ts';

/** The page that has an editor provides it. An HTML file has none. */
export const EditorContext = createContext<ComponentType<{ document: DocumentInfo }> | undefined>(undefined);
