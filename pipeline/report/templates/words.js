// Searching text as people type it: without accents, and with any quotes, hyphens and spacing.

const QUOTES = ["'‘’ʼ`´", '"“”„«»', "-‐‑–—"];

/** @param {string} text */
const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");

/** For each character, all that it matches. @type {Map<string, string>} */
const VARIANTS = new Map(Object.entries({ o: "oø", l: "lł", d: "dđ", i: "iıİ" }));
for (const [first, last] of [[0xc0, 0x24f], [0x1e00, 0x1eff]]) {
  for (let code = first; code <= last; code++) {
    const letter = String.fromCodePoint(code);
    const plain = withoutAccents(letter).toLowerCase();
    if (/^[a-z]$/.test(plain)) VARIANTS.set(plain, (VARIANTS.get(plain) ?? plain) + letter);
  }
}
for (const group of [...VARIANTS.values(), ...QUOTES]) for (const character of group) VARIANTS.set(character, group);

/** @param {string} words @param {boolean} areWhole whether a match may not begin or end inside a word */
function patternOf(words, areWhole) {
  const characters = [...words.normalize("NFC").replace(/\s+/g, " ")].map((character) => {
    const variants = VARIANTS.get(character.toLowerCase());
    if (variants) return `[${variants}]\\p{M}*`;
    return character === " " ? "\\s+" : character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
  });
  const [before, after] = areWhole ? ["(?<![\\p{L}\\p{N}])", "(?![\\p{L}\\p{N}])"] : ["", ""];
  return new RegExp(before + characters.join("") + after, "giu");
}
