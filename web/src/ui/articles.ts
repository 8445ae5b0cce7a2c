/** Puts any word into a sentence, by the rules in its language's `phrases`: "a kite". */

/**
 * A word with an article of its own is left alone.
 * The rules are written for Python, whose flags and group references differ.
 */
export function byRule(word: string): string {
  const source = document.getElementById("phrase-rules")?.textContent ?? "[]";
  const [articles = [], rules = []]: [string[]?, [pattern: string, replacement: string][]?] =
    JSON.parse(source);
  if (!word || articles.some((article) => new RegExp(`^(?:${article})`, "i").test(word)))
    return word;
  for (const [pattern, replacement] of rules) {
    const flags = pattern.startsWith("(?i)") ? "i" : "";
    const whole = new RegExp(`^(?:${pattern.replace("(?i)", "")})$`, flags);
    if (whole.test(word)) return word.replace(whole, replacement.replace(/\\(\d)/g, "$$$1"));
  }
  return word;
}
