/** One photo: what the server found in it, and what the person has made of that. */

import type { Findings, Fix } from "../server.ts";
import { send } from "../ui/api.ts";

export type Cast = [u: number, v: number];

export interface Settings {
  method: string;
  /** Another photo's, when they are to have the same fix. */
  cast?: Cast;
  grey?: number[];
  strength: number;
  warmth: number;
  tint: number;
}

export class Photo {
  readonly file: File;
  readonly findings: Findings;
  settings: Settings;
  /** The settings' outcome: the cast to take out, and what that does to a lattice of colours. */
  fix: Fix | undefined;

  constructor(file: File, findings: Findings, settings: Settings) {
    this.settings = settings;
    this.file = file;
    this.findings = findings;
  }

  /** Work out the fix for the settings. It is false if the server refused them. */
  async adjust(): Promise<boolean> {
    const { method, cast = this.findings.casts[method], ...rest } = this.settings;
    const response = await send("/api/balance/adjust", { cast, ...rest });
    if (response?.ok) this.fix = await response.json();
    return response?.ok !== false;
  }

  /** The key of a line that says what was wrong with it. */
  get verdict(): string {
    const { obstacle, raw, casts } = this.findings;
    const [u, v] = casts.ccc ?? [0, 0];
    if (obstacle || raw) return obstacle ?? "raw";
    if (!u && !v) return "fine";
    if (Math.abs(v - u) > Math.abs(v + u)) return v > u ? "warm" : "cool";
    return u + v > 0 ? "green" : "pink";
  }

  /** Its own name, with the suffix of the kind of file that came back. */
  named(result: Blob): File {
    const [fitting, suffix] =
      result.type === "image/png" ? [/\.png$/i, ".png"] : [/\.jpe?g$/i, ".jpg"];
    const { name, lastModified } = this.file;
    const kept = fitting.test(name) ? name : name.replace(/\.[^.]*$/, "") + suffix;
    return new File([result], kept, { type: result.type, lastModified });
  }
}

/** Number the files whose name is taken, as a ZIP must. */
export function distinctlyNamed(files: File[]): File[] {
  const taken = new Set<string>();
  return files.map((file) => {
    let name = file.name;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) {
      name = file.name.replace(/(\.[^.]*)$/, ` (${copy})$1`);
    }
    taken.add(name.toLowerCase());
    return new File([file], name, { lastModified: file.lastModified });
  });
}
