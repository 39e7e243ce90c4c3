// What the game's page says, in English and Persian.

import { speaker } from "../shared/language.js";
import { sharedWords } from "../shared/words.js";

export const say = speaker({
  ...sharedWords,
  missing: [
    "This game does not exist, or it is private. Ask a player to share it.",
    "این بازی وجود ندارد یا خصوصی است. از یکی از بازیکنان بخواهید آن را هم‌رسانی کند.",
  ],
  seatGone: [
    "The seat is no longer open: someone else took it, or the game was called off.",
    "این جا دیگر خالی نیست: کس دیگری آن را گرفت یا بازی لغو شد.",
  ],
  nowPrivate: [
    "The players have stopped sharing this game.",
    "بازیکنان دیگر این بازی را هم‌رسانی نمی‌کنند.",
  ],

  signedOut: [
    "Your moves cannot be sent until you sign in again",
    "تا دوباره وارد نشوید حرکت‌هایتان فرستاده نمی‌شود",
  ],
  sending: ["Sending…", "در حال ارسال…"],
  resigning: ["Resigning…", "در حال تسلیم…"],
  youAgain: ["You closed a box: move again", "یک خانه گرفتید: دوباره حرکت کنید"],
  theyAgain: ["{0} closed a box and moves again", "{0} یک خانه گرفت و دوباره حرکت می‌کند"],
  lookingBack: ["Looking back at move {0} of {1}", "مرور حرکت {0} از {1}"],
  toTournament: ["Back to the tournament", "بازگشت به مسابقه"],
  backToGame: ["Back to the game", "بازگشت به بازی"],
  marked: ["Tap the edge again to draw it.", "برای کشیدن خط دوباره روی آن بزنید."],
  drawIt: ["Draw it", "بکش"],
  zoomIn: ["Zoom in", "بزرگ‌نمایی"],
  zoomOut: ["Zoom out", "کوچک‌نمایی"],
  moveRefused: [
    "The game had moved on, so your move was not made.",
    "بازی جلو رفته بود و حرکت شما ثبت نشد.",
  ],
  timeGiven: ["{0} was added to the clock.", "{0} به ساعت بازی افزوده شد."],
  timeGivenInAll: ["{0} of time given back", "{0} وقت برگردانده‌شده"],
  resultOnly: [
    "Played on {0}. Only its result is known.",
    "تاریخ بازی: {0}. فقط نتیجهٔ آن ثبت شده است.",
  ],
  voidReason: ["Reason: {0}", "دلیل: {0}"],

  counter: ["Move {0} of {1}", "حرکت {0} از {1}"],
  board: ["The board, {0} by {1} boxes", "صفحهٔ بازی، {0} در {1} خانه"],
  h: ["horizontal edge, row {0}, column {1}", "خط افقی، ردیف {0}، ستون {1}"],
  v: ["vertical edge, row {0}, column {1}", "خط عمودی، ردیف {0}، ستون {1}"],
  isDrawn: ["{0}, drawn", "{0}، کشیده‌شده"],
  narration: ["{0}: {1}. Score {2} to {3}.", "{0}: {1}. امتیاز {2} به {3}."],
  graph: ["Each player's score, move by move", "امتیاز هر بازیکن، حرکت به حرکت"],
  slider: ["Move", "حرکت"],
  first: ["Go to the start", "رفتن به آغاز"],
  previous: ["Previous move", "حرکت قبلی"],
  play: ["Play", "پخش"],
  pause: ["Pause", "توقف"],
  next: ["Next move", "حرکت بعدی"],
  last: ["Go to the end", "رفتن به پایان"],

  share: ["Share", "هم‌رسانی"],
  stopSharing: ["Stop sharing", "پایان هم‌رسانی"],
  link: ["Copy the link", "کپی پیوند"],
  address: ["The link to what is shown", "پیوند آنچه نمایش داده شده"],
  shared: ["Anyone with the link can watch.", "هر کس پیوند را داشته باشد می‌تواند تماشا کند."],
  download: ["Download", "دریافت"],
  picture: ["Picture", "تصویر"],
  animation: ["Animation", "پویانمایی"],

  resign: ["Resign", "تسلیم"],
  reallyResign: ["Really resign?", "واقعاً تسلیم می‌شوید؟"],
  yesResign: ["Yes, resign", "بله، تسلیم"],
  offerDraw: ["Offer a draw", "پیشنهاد تساوی"],
  drawSent: ["You have offered a draw.", "پیشنهاد تساوی داده‌اید."],
  drawOffered: ["{0} offers a draw.", "{0} پیشنهاد تساوی می‌دهد."],
  drawDeclined: ["{0} declined the draw.", "{0} تساوی را نپذیرفت."],
  rematch: ["Rematch", "بازی دوباره"],
  rematchSent: ["You have asked for a rematch.", "درخواست بازی دوباره داده‌اید."],
  rematchOffered: ["{0} asks for a rematch.", "{0} بازی دوباره می‌خواهد."],
  rematchDeclined: ["{0} declined the rematch.", "{0} بازی دوباره را نپذیرفت."],
  toRematch: ["Go to the rematch", "رفتن به بازی تازه"],

  review: ["Review the game", "بررسی بازی"],
  reviewFurther: ["Look further back", "بررسی حرکت‌های پیش‌تر"],
  reviewing: ["Thinking…", "در حال بررسی…"],
  lostAt: ["{0} lost the game with move {1}.", "{0} بازی را با حرکت {1} باخت."],
  lostControl: [
    "{0} gave away control of the endgame with move {1}.",
    "{0} با حرکت {1} کنترل پایان بازی را از دست داد.",
  ],
  lost_earlier: [
    "{0} had lost by move {1}. The moves before it are too hard to prove.",
    "{0} تا حرکت {1} بازی را باخته بود. اثبات حرکت‌های پیش از آن بیش از حد سخت است.",
  ],
  lost_from_start: [
    "With best play {0} loses on this board, and the winner never let go.",
    "با بهترین بازی، {0} روی این صفحه می‌بازد و برنده هیچ فرصتی نداد.",
  ],
  not_lost_on_board: [
    "The game ended in a position that is not proven lost for {0}.",
    "بازی در وضعیتی تمام شد که باخت {0} در آن ثابت نشده است.",
  ],
  noLoser: ["Nobody lost this game.", "این بازی بازنده نداشت."],
  mistakeCount: ["Mistakes from move {0} on: {1}.", "شمار اشتباه‌ها از حرکت {0} به بعد: {1}."],
  controlMove: ["Move {0}, {1}: control", "حرکت {0}، {1}: کنترل"],
  controlAdvice: [
    "After this, {0} can be made to open the first long chain. The dotted line kept control ({1}).",
    "پس از این حرکت می‌توان {0} را وادار کرد اولین زنجیرهٔ بلند را باز کند. خط نقطه‌چین کنترل را نگه می‌داشت ({1}).",
  ],
  flawless: [
    "From move {0} on, every move was the best.",
    "از حرکت {0} به بعد، همهٔ حرکت‌ها بهترین بودند.",
  ],
  tooEarly: [
    "The game ended too early to be reviewed.",
    "بازی زودتر از آن تمام شد که بتوان آن را بررسی کرد.",
  ],
  mistake: ["Move {0}, {1} (−{2})", "حرکت {0}، {1} ({2} خانه)"],
  advice: [
    "With best play, this move lowers {0}’s score by {1}. The dotted line was better ({2}).",
    "{0} با این حرکت {1} خانه از دست داد. خط نقطه‌چین بهتر بود ({2}).",
  ],
});

/** @type {(edge: import("../shared/types.js").Edge) => string} */
export const describeEdge = ({ orientation, row, col }) => say(orientation, row + 1, col + 1);
