/** What an open page does when the player deletes everything in another tab. */

import { forgetEverything, forgotten } from "./memory.ts";

const CHECK = 500; // Milliseconds. A cookie's change has no event in every browser.

export function watchForDeletion(): void {
  const check = () => !document.body.hidden && forgotten() && dropEverything();
  setInterval(check, CHECK);
  addEventListener("pageshow", check);
}

/** A page that shows drawings or lists gives way to the one that says that they are gone. */
export function dropEverything(): void {
  const leaving = Boolean(document.querySelector("#board, .album, #list-editor"));
  forgetEverything(leaving);
  if (!leaving) return;
  document.body.hidden = true;
  location.replace("/me?forgotten=1");
}
