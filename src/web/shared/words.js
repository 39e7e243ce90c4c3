// Everything that the page says, in English and Persian.

const english = {
  title: "Dots and Boxes",
  otherLanguage: "فارسی",
  missing: "This game does not exist, or it is private. Ask a player to share it.",
  expired: "This link is no longer valid. Open the game again from the app.",
  failed: "The game could not be shown. Please try again later.",
  offline: "You are offline. Trying again…",
  player: "Player {0}",
  erased: "Deleted player",
  open: "Open seat",
  easy: "Easy bot",
  medium: "Medium bot",
  hard: "Hard bot",
  expert: "Expert bot",
  you: "You",
  waiting: "Waiting for a player",
  toMove: "{0} to move",
  yourMove: "Your move",
  aborted: "The game was called off",
  completed: "{0} won",
  resignation: "{0} won by resignation",
  timeout: "{0} won on time",
  agreement: "Drawn by agreement",
  drawn: "Drawn",
  counter: "Move {0} of {1}",
  board: "The board, {0} by {1} boxes",
  h: "horizontal edge, row {0}, column {1}",
  v: "vertical edge, row {0}, column {1}",
  narration: "{0}: {1}. Score {2} to {3}.",
  graph: "Each player's score, move by move",
  slider: "Move",
  first: "Go to the start",
  previous: "Previous move",
  play: "Play",
  pause: "Pause",
  next: "Next move",
  last: "Go to the end",
  link: "Link to this move",
  copied: "The link is copied.",
  onlyPlayers: "This game is private, so others cannot open the link.",
  download: "Download",
  picture: "Picture",
  animation: "Animation",
  join: "Join",
  resign: "Resign",
  reallyResign: "Really resign?",
  offerDraw: "Offer a draw",
  drawSent: "You have offered a draw.",
  drawOffered: "{0} offers a draw.",
  accept: "Accept",
  decline: "Decline",
  rematch: "Rematch",
  rematchSent: "You have asked for a rematch.",
  rematchOffered: "{0} asks for a rematch.",
  toRematch: "Go to the rematch",
  review: "Review the game",
  reviewing: "Thinking…",
  lostAt: "{0} lost the game with move {1}.",
  noneLost: "From move {0} on, no move lost the game. These cost boxes:",
  flawless: "From move {0} on, every move was the best.",
  tooEarly: "The game ended too early to be reviewed.",
  mistake: "Move {0} (−{1})",
  advice: "Boxes that this cost {0}: {1}. The dotted line was better ({2}).",
  refused: "That is not possible now.",
};

/** @type {typeof english} */
const persian = {
  title: "نقطه و خط",
  otherLanguage: "English",
  missing: "این بازی وجود ندارد یا خصوصی است. از یکی از بازیکنان بخواهید آن را هم‌رسانی کند.",
  expired: "این پیوند دیگر معتبر نیست. بازی را دوباره از برنامه باز کنید.",
  failed: "نمایش بازی ممکن نشد. لطفاً بعداً دوباره تلاش کنید.",
  offline: "اتصال قطع است. در حال تلاش دوباره…",
  player: "بازیکن {0}",
  erased: "بازیکن حذف‌شده",
  open: "جای خالی",
  easy: "ربات آسان",
  medium: "ربات متوسط",
  hard: "ربات سخت",
  expert: "ربات استاد",
  you: "شما",
  waiting: "در انتظار بازیکن",
  toMove: "نوبت {0}",
  yourMove: "نوبت شماست",
  aborted: "بازی لغو شد",
  completed: "{0} برنده شد",
  resignation: "{0} با تسلیم حریف برنده شد",
  timeout: "{0} با پایان وقت حریف برنده شد",
  agreement: "تساوی با توافق",
  drawn: "مساوی",
  counter: "حرکت {0} از {1}",
  board: "صفحهٔ بازی، {0} در {1} خانه",
  h: "خط افقی، ردیف {0}، ستون {1}",
  v: "خط عمودی، ردیف {0}، ستون {1}",
  narration: "{0}: {1}. امتیاز {2} به {3}.",
  graph: "امتیاز هر بازیکن، حرکت به حرکت",
  slider: "حرکت",
  first: "رفتن به آغاز",
  previous: "حرکت قبلی",
  play: "پخش",
  pause: "توقف",
  next: "حرکت بعدی",
  last: "رفتن به پایان",
  link: "پیوند این حرکت",
  copied: "پیوند کپی شد.",
  onlyPlayers: "این بازی خصوصی است و دیگران نمی‌توانند پیوند را باز کنند.",
  download: "دریافت",
  picture: "تصویر",
  animation: "پویانمایی",
  join: "پیوستن",
  resign: "تسلیم",
  reallyResign: "واقعاً تسلیم می‌شوید؟",
  offerDraw: "پیشنهاد تساوی",
  drawSent: "پیشنهاد تساوی داده‌اید.",
  drawOffered: "{0} پیشنهاد تساوی می‌دهد.",
  accept: "قبول",
  decline: "رد",
  rematch: "بازی دوباره",
  rematchSent: "درخواست بازی دوباره داده‌اید.",
  rematchOffered: "{0} بازی دوباره می‌خواهد.",
  toRematch: "رفتن به بازی تازه",
  review: "بررسی بازی",
  reviewing: "در حال بررسی…",
  lostAt: "{0} بازی را با حرکت {1} باخت.",
  noneLost: "از حرکت {0} به بعد، هیچ حرکتی باعث باخت نشد. این حرکت‌ها خانه از دست دادند:",
  flawless: "از حرکت {0} به بعد، همهٔ حرکت‌ها بهترین بودند.",
  tooEarly: "بازی زودتر از آن تمام شد که بتوان آن را بررسی کرد.",
  mistake: "حرکت {0} ({1} خانه)",
  advice: "{0} با این حرکت {1} خانه از دست داد. خط نقطه‌چین بهتر بود ({2}).",
  refused: "اکنون این کار ممکن نیست.",
};

/** @typedef {keyof typeof english} Word */

const wishes = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
export const language = wishes.map((tag) => tag.toLowerCase().split(/[-_]/)[0]).find((it) => it === "en" || it === "fa") ?? "en";
const words = language === "fa" ? persian : english;

/**
 * @param {number} number
 * @param {number} [minimumIntegerDigits]
 * @returns {string}
 */
export function digits(number, minimumIntegerDigits = 1) {
  return number.toLocaleString(language, { minimumIntegerDigits, useGrouping: false });
}

/**
 * A sentence with its gaps filled. Text is isolated, so that a name keeps its own direction.
 * @param {Word} word
 * @param {(string | number)[]} values
 * @returns {string}
 */
export function say(word, ...values) {
  return words[word].replace(/\{(\d)\}/g, (_, index) => {
    const value = values[index];
    return typeof value === "number" ? digits(value) : `\u2068${value}\u2069`;
  });
}

/** @returns {void} */
export function translatePage() {
  document.documentElement.lang = language;
  document.documentElement.dir = language === "fa" ? "rtl" : "ltr";
  document.title = words.title;
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = say(/** @type {Word} */ (element.getAttribute("data-word")));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(/** @type {Word} */ (element.getAttribute("data-label"))));
  }
}
