// What every page may say, in English and Persian.

import { speaker } from "./language.js";

/** @satisfies {Record<string, [string, string]>} */
export const sharedWords = {
  title: ["Dots and Boxes", "نقطه و مربع"],
  otherLanguage: ["فارسی", "English"],
  offline: ["You are offline. Trying again…", "اینترنت شما قطع است. در حال تلاش دوباره…"],
  unreachable: ["The server does not answer. Trying again…", "سرور پاسخ نمی‌دهد. در حال تلاش دوباره…"],
  busy: ["The server is busy or down. Trying again…", "سرور شلوغ یا از دسترس خارج است. در حال تلاش دوباره…"],
  tokenExpired: ["Your sign-in has run out. Open this page again from the app.", "اعتبار ورود شما تمام شده است. این صفحه را دوباره از برنامه باز کنید."],
  failed: ["This could not be shown. Please try again later.", "نمایش ممکن نشد. لطفاً بعداً دوباره تلاش کنید."],

  refused: ["That is not possible now.", "اکنون این کار ممکن نیست."],
  blocked: ["You cannot play this player.", "نمی‌توانید با این بازیکن بازی کنید."],
  game_full: ["Someone else has taken the seat.", "کس دیگری این جا را گرفت."],
  game_not_active: ["The game is no longer in play.", "این بازی دیگر در جریان نیست."],
  too_many_games: ["You have too many games in play. End one first.", "بازی‌های در جریان شما زیاد است. اول یکی را تمام کنید."],
  too_many_invitations: ["You have too many invitations waiting.", "دعوت‌های بی‌پاسخ شما زیاد است."],
  draw_offer_too_soon: ["Make a move before you offer a draw again.", "پیش از پیشنهاد دوبارهٔ تساوی یک حرکت بکنید."],
  pair_limit_reached: ["You two have played all of today's rated games.", "سهم امروز بازی‌های امتیازی شما دو نفر تمام شده است."],
  rate_limited: ["Please wait a few minutes, and then try again.", "لطفاً چند دقیقه صبر کنید و بعد دوباره تلاش کنید."],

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
  agreement: ["Drawn by agreement", "تساوی با توافق"],
  drawn: ["Drawn", "مساوی"],
  voided: ["The game was voided, and does not count", "این بازی باطل شده و حساب نمی‌شود"],
  aborted: ["The game was called off", "بازی لغو شد"],
  cancelled: ["{0} called the game off", "{0} بازی را لغو کرد"],
  declined: ["{0} declined the invitation", "{0} دعوت را نپذیرفت"],
  no_show: ["Called off: {0} did not move in time", "بازی لغو شد: {0} به‌موقع حرکت نکرد"],
  expired: ["Called off: nobody joined in time", "بازی لغو شد: کسی به‌موقع نپیوست"],
  admin: ["The organiser called the game off", "برگزارکننده بازی را لغو کرد"],

  accept: ["Accept", "قبول"],
  decline: ["Decline", "رد"],
  cancel: ["Cancel", "انصراف"],
  join: ["Join", "پیوستن"],
  copied: ["The link is copied.", "پیوند کپی شد."],
};

export const say = speaker(sharedWords);
