/** Puts any word into a sentence, by the rules in its language's `phrases`: "a kite". */

/** The rules are written for Python, whose flags and group references differ. */
export function byRule(word: string): string {
  const source = document.getElementById("phrase-rules")?.textContent ?? "[]";
  const rules: [pattern: string, replacement: string][] = JSON.parse(source);
  for (const [pattern, replacement] of rules) {
    const flags = pattern.startsWith("(?i)") ? "i" : "";
    const whole = new RegExp(`^(?:${pattern.replace("(?i)", "")})$`, flags);
    if (whole.test(word)) return word.replace(whole, replacement.replace(/\\(\d)/g, "$$$1"));
  }
  return word;
}
