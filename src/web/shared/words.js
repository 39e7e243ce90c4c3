// What every page may say, in English and Persian.

import { speaker } from "./language.js";

/** @satisfies {Record<string, [string, string]>} */
export const sharedWords = {
  title: ["Dots and Boxes", "نقطه و مربع"],
  otherLanguage: ["فارسی", "English"],
  offline: ["You are offline. Trying again…", "اینترنت شما قطع است. در حال تلاش دوباره…"],
  unreachable: [
    "The server does not answer. Trying again…",
    "سرور پاسخ نمی‌دهد. در حال تلاش دوباره…",
  ],
  busy: [
    "The server is busy or down. Trying again…",
    "سرور شلوغ یا از دسترس خارج است. در حال تلاش دوباره…",
  ],
  tokenExpired: [
    "Your sign-in has run out. Open this page again from the app.",
    "اعتبار ورود شما تمام شده است. این صفحه را دوباره از برنامه باز کنید.",
  ],
  needsPlayer: [
    "Open this page from the app, which signs you in.",
    "این صفحه را از برنامه باز کنید تا وارد حساب خود شوید.",
  ],
  haveKey: ["I have the API key", "کلید API را دارم"],
  whereKeyIs: [
    "Unless you gave dotbox a key yourself, the command “dotbox key” prints it.",
    "اگر خودتان کلیدی به dotbox نداده‌اید، دستور dotbox key آن را نشان می‌دهد.",
  ],
  apiKey: ["API key", "کلید API"],
  wrongKey: ["That key was refused.", "این کلید پذیرفته نشد."],
  onlyReadKey: [
    "A read key cannot sign a player in.",
    "با کلید خواندن نمی‌توان وارد حساب بازیکن شد.",
  ],
  yourName: ["Your name", "نام شما"],
  badName: ["Please give another name.", "لطفاً نام دیگری بنویسید."],
  start: ["Start", "شروع"],
  home: ["My games", "بازی‌های من"],
  failed: [
    "This could not be shown. Please try again later.",
    "نمایش ممکن نشد. لطفاً بعداً دوباره تلاش کنید.",
  ],

  sandboxed: [
    "This page cannot work in its frame. Add allow-same-origin to the frame’s sandbox attribute.",
    "این صفحه در این قاب کار نمی‌کند. allow-same-origin را به ویژگی sandbox قاب اضافه کنید.",
  ],
  gameBegun: ["Your game has begun", "بازی شما شروع شد"],
  called: ["Your game against {0} has begun.", "بازی شما با {0} شروع شد."],
  toGame: ["Go to your game", "رفتن به بازی"],

  internal_error: [
    "The server had a fault, and did not do that.",
    "سرور خطا داد و این کار انجام نشد.",
  ],
  refused: ["That is not possible now.", "اکنون این کار ممکن نیست."],
  blocked: ["You cannot play this player.", "نمی‌توانید با این بازیکن بازی کنید."],
  game_full: ["Someone else has taken the seat.", "کس دیگری این جا را گرفت."],
  game_not_active: ["The game is no longer in play.", "این بازی دیگر در جریان نیست."],
  too_many_games: [
    "You have too many games in play. End one first.",
    "بازی‌های در جریان شما زیاد است. اول یکی را تمام کنید.",
  ],
  too_many_invitations: [
    "You have too many invitations waiting.",
    "دعوت‌های بی‌پاسخ شما زیاد است.",
  ],
  draw_offer_too_soon: [
    "Make a move before you offer a draw again.",
    "پیش از پیشنهاد دوبارهٔ تساوی یک حرکت بکنید.",
  ],
  pair_limit_reached: [
    "You two have played all of today's rated games.",
    "سهم امروز بازی‌های امتیازی شما دو نفر تمام شده است.",
  ],
  too_many_blocks: [
    "You have blocked as many players as you can.",
    "بیش از این نمی‌توانید کسی را مسدود کنید.",
  ],
  rate_limited: [
    "Please wait a few minutes, and then try again.",
    "لطفاً چند دقیقه صبر کنید و بعد دوباره تلاش کنید.",
  ],

  player: ["Player {0}", "بازیکن {0}"],
  erased: ["Deleted player", "بازیکن حذف‌شده"],
  open: ["Open seat", "جای خالی"],
  easy: ["Easy bot", "ربات آسان"],
  medium: ["Medium bot", "ربات متوسط"],
  hard: ["Hard bot", "ربات سخت"],
  expert: ["Expert bot", "ربات استاد"],
  you: ["You", "شما"],

  boardSize: ["{0} × {1} boxes", "{0} در {1} خانه"],
  noClock: ["no clock", "بدون ساعت"],
  perMove: ["{0} a move", "{0} برای هر حرکت"],
  total: ["{0} each", "{0} برای هر نفر"],
  increment: ["{0} each, plus {1} s a move", "{0} برای هر نفر، با {1} ثانیه برای هر حرکت"],
  rated: ["rated", "امتیازی"],
  unrated: ["unrated", "دوستانه"],
  comma: [", ", "، "],

  waiting: ["Waiting for a player", "در انتظار بازیکن"],
  searching: ["Looking for an opponent…", "در جست‌وجوی حریف…"],
  invitesYou: ["{0} invites you to play", "{0} شما را به بازی دعوت کرده است"],
  invited: ["Waiting for {0} to accept", "در انتظار پاسخ {0}"],
  toMove: ["{0} to move", "نوبت {0}"],
  yourMove: ["Your move", "نوبت شماست"],
  completed: ["{0} won", "{0} برنده\u00a0شد"],
  resignation: ["{0} won by resignation", "{0} با تسلیم حریف برنده\u00a0شد"],
  timeout: ["{0} won on time", "{0} با پایان وقت حریف برنده\u00a0شد"],
  forfeit: ["{0} won by forfeit", "{0} با انصراف حریف برنده\u00a0شد"],
  drawnOnTime: [
    "Drawn: time ran out, but the other player could no longer win",
    "مساوی: وقت تمام شد، اما بازیکن دیگر نمی‌توانست ببرد",
  ],
  agreement: ["Drawn by agreement", "تساوی با توافق"],
  drawn: ["Drawn", "مساوی"],
  voided: ["The game was voided, and does not count", "این بازی باطل شده و حساب نمی‌شود"],
  aborted: ["The game was called off", "بازی لغو شد"],
  cancelled: ["{0} called the game off", "{0} بازی را لغو کرد"],
  declined: ["{0} declined the invitation", "{0} دعوت را نپذیرفت"],
  no_show: ["Called off: {0} did not move in time", "بازی لغو شد: {0} به‌موقع حرکت نکرد"],
  expired: ["Called off: nobody joined in time", "بازی لغو شد: کسی به‌موقع نپیوست"],
  admin: ["The organiser called the game off", "برگزارکننده بازی را لغو کرد"],

  games: ["Games", "بازی‌ها"],
  wins: ["Wins", "برد"],
  losses: ["Losses", "باخت"],
  draws: ["Draws", "تساوی"],
  rank: ["Rank", "رتبه"],
  playerColumn: ["Player", "بازیکن"],
  rating: ["Rating", "ریتینگ"],
  provisional: ["provisional", "موقت"],
  won: ["Won", "برد"],
  lost: ["Lost", "باخت"],
  against: ["against {0}", "در برابر {0}"],
  boardLabel: ["Board", "صفحه"],
  previousPage: ["Previous", "قبلی"],
  nextPage: ["Next", "بعدی"],

  swiss: ["Swiss", "سوئیسی"],
  round_robin: ["Round robin", "دوره‌ای"],
  knockout: ["Knockout", "حذفی"],
  arena: ["Arena", "میدان آزاد"],
  entrants: ["{0} entered", "{0} شرکت‌کننده"],
  entered: ["You are in", "ثبت‌نام کرده‌اید"],
  startsAt: ["starts {0}", "شروع {0}"],
  endsAt: ["ends {0}", "پایان {0}"],
  tournament_full: ["The tournament is full.", "ظرفیت مسابقه پر شده است."],
  entry_closed: ["Entries are closed.", "ثبت‌نام بسته است."],
  tournament_not_running: ["The arena is not pairing now.", "این مسابقه اکنون حریف‌یابی ندارد."],
  stopSearch: ["Stop searching", "توقف جست‌وجو"],

  accept: ["Accept", "قبول"],
  decline: ["Decline", "رد"],
  cancel: ["Cancel", "انصراف"],
  join: ["Join", "پیوستن"],
  copied: ["The link is copied.", "پیوند کپی شد."],
};

export const say = speaker(sharedWords);
