// What each sentence of a diagnosis means, written without any of the grader's code.

const count = (letter, word) => [...word].filter((it) => it === letter).length;
const PLACES = [0, 1, 2, 3, 4];
const anyPlace = (holds) => (g, s, m) => PLACES.some((i) => holds(g[i], m[i], { g, s, m, i }));
/** Two copies of one letter in the guess, the first with the mark `a` and the second with `b`. */
const twoCopies = (a, b, also = () => true) =>
  anyPlace(
    (c, mark, { g, s, m, i }) =>
      mark === a && also(count(c, s)) && PLACES.some((j) => j > i && g[j] === c && m[j] === b),
  );
const onlyCopy = (isThere) =>
  anyPlace((c, mark, { s, i }) => mark === "Y" && count(c, s) === 1 && isThere(s.indexOf(c), i));

/** From the guess, the secret and the right marks. */
export const KIND_MEANINGS = {
  "the words are in upper case": (g) => g === g.toUpperCase(),
  "the words are in lower case": (g) => g === g.toLowerCase(),
  "the guess repeats a letter": (g) => new Set(g).size < 5,
  "the secret repeats a letter": (_, s) => new Set(s).size < 5,
  "both words repeat the same letter": anyPlace(
    (c, _, { g, s }) => count(c, g) > 1 && count(c, s) > 1,
  ),
  "the guess has a letter three times or more": anyPlace((c, _, { g }) => count(c, g) > 2),
  "the guess repeats a letter of the secret more often than the secret does": anyPlace(
    (c, _, { g, s }) => s.includes(c) && count(c, g) > count(c, s),
  ),
  "a letter should be green": (_g, _s, m) => m.includes("G"),
  "a green letter is in the secret more than once": anyPlace(
    (c, mark, { s }) => mark === "G" && count(c, s) > 1,
  ),
  "the secret's first letter is in the guess": (g, s) => g.includes(s[0]),
  "the secret's last letter is in the guess": (g, s) => g.includes(s.at(-1)),
  "a green stands before a yellow of the same letter": twoCopies("G", "Y"),
  "a green stands after a yellow of the same letter": twoCopies("Y", "G"),
  "the first letter is yellow": (_g, _s, m) => m[0] === "Y",
  "the last letter is yellow": (_g, _s, m) => m[4] === "Y",
  "a letter should be yellow": (_g, _s, m) => m.includes("Y"),
  "just one letter should be yellow": (_g, _s, m) => count("Y", m) === 1,
  "two letters or more should be yellow": (_g, _s, m) => count("Y", m) > 1,
  "one letter should be yellow twice": twoCopies("Y", "Y"),
  "a letter should be yellow, and a later copy of it grey": twoCopies("Y", "-"),
  "just one letter should be yellow, and a later copy of it grey": (g, s, m) =>
    count("Y", m) === 1 && twoCopies("Y", "-")(g, s, m),
  "a letter should be green, and another copy of it grey": (...pair) =>
    twoCopies("G", "-")(...pair) || twoCopies("-", "G")(...pair),
  "a letter should be grey, and a later copy of it green": twoCopies("-", "G"),
  "a green should claim the secret's only copy, with a grey copy to its left": twoCopies(
    "-",
    "G",
    (copies) => copies === 1,
  ),
  "the secret repeats a letter, and the guess has it more often still": anyPlace(
    (c, _, { g, s }) => count(c, s) > 1 && count(c, g) > count(c, s),
  ),
  "the secret repeats a green letter, and has a copy of it left over": anyPlace(
    (c, mark, { g, s }) => mark === "G" && count(c, s) > count(c, g),
  ),
  "three or more copies of a letter should light up, and not all in green": anyPlace(
    (c, mark, { g, s }) => mark === "Y" && Math.min(count(c, g), count(c, s)) > 2,
  ),
  "a yellow's only copy is the secret's first letter": onlyCopy((copy) => copy === 0),
  "a yellow's only copy is the secret's last letter": onlyCopy((copy) => copy === 4),
  "a yellow's only copy stands further left in the secret": onlyCopy((copy, i) => copy < i),
  "the secret has a letter twice, and a green of it stands before a yellow": twoCopies(
    "G",
    "Y",
    (copies) => copies === 2,
  ),
};

const changes = ({ own, right }) =>
  PLACES.filter((i) => own[i] !== right[i]).map((i) => right[i] + own[i]);
const only =
  (...allowed) =>
  (it) =>
    changes(it).length > 0 && changes(it).every((change) => allowed.includes(change));
const yellowsOf = (letter, guess, marks) =>
  PLACES.filter((i) => guess[i] === letter && marks[i] === "Y").length;

/** From the guess, and the file's own marks and the right ones. */
export const DIRECTION_MEANINGS = {
  "it has a yellow too many: a letter that should be grey is yellow": only("-Y"),
  "it has a yellow too few: a letter that should be yellow is grey": only("Y-"),
  "a green is lost: a letter that should be green is not": (it) =>
    changes(it).some(([from]) => from === "G"),
  "a letter is green that should not be": (it) => changes(it).some(([, to]) => to === "G"),
  "each letter has the right number of yellows, but one is on the wrong copy": (it) =>
    only("-Y", "Y-")(it) &&
    [...it.guess].every((c) => yellowsOf(c, it.guess, it.own) === yellowsOf(c, it.guess, it.right)),
  "it has the right number of yellows, but in the wrong places": (it) =>
    only("-Y", "Y-")(it) && count("Y", it.own) === count("Y", it.right),
};

const letters = (text) => text.match(/[a-z]/gi)?.join("") ?? "";

/** From the file's own string and the right one. */
export const FORM_MEANINGS = {
  "has the right characters, but in reverse order": (own, right) =>
    [...own].reduce((all, c) => c + all, "") === right,
  "has the right characters, but with commas between them": (own, right) =>
    own.includes(",") && own.split(",").join("") === right,
  'has the right characters, and the word "undefined" besides': (own, right) =>
    own !== right && own.split("undefined").join("") === right,
  "has the right letters, but in another order": (own, right) =>
    own !== right && [...(own + right)].every((c) => count(c, own) === count(c, right)),
  "has the right letters, and other characters besides": (own, right) =>
    own !== right && letters(own) === right,
  "has a mark, G or Y, where the letter itself belongs": (own, right) =>
    own !== right &&
    own.length === 5 &&
    [...right].every((c, i) => (c === "-" ? own[i] === c : "GY".includes(own[i]))),
  "lacks its last character": (own, right) => right.startsWith(own) && own.length === 4,
  "lacks its first character": (own, right) => right.endsWith(own) && own.length === 4,
  "has one character too many at its end": (own, right) =>
    own.startsWith(right) && own.length === 6,
  'has the right letters, but too few "-" among them': (own, right) =>
    letters(own) === letters(right) && count("-", own) < count("-", right),
  'has the right letters, but another character in place of "-"': (own, right) =>
    own !== right &&
    own.length === 5 &&
    [...right].every((c, i) => c === own[i] || (c === "-" && !letters(own[i]))),
};
