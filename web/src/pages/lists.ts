/** Write, keep and share word lists. */

import { ListEditor } from "../lists/editor.ts";

new ListEditor();
