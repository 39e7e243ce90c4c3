// What the home screen says, in English and Persian.

import { speaker } from "../shared/language.js";
import { sharedWords } from "../shared/words.js";

export const say = speaker({
  ...sharedWords,
  record: ["{0} won, {1} lost, {2} drawn", "{0} برد، {1} باخت، {2} تساوی"],
  ratingIs: ["Rating {0}", "ریتینگ {0}"],
  provisionalRating: ["Rating {0} (provisional)", "ریتینگ {0} (موقت)"],

  newGame: ["New game", "بازی تازه"],
  clock: ["Clock, against people", "ساعت، در برابر آدم‌ها"],
  level: ["The bot's level", "سطح ربات"],
  noTime: ["None", "بدون ساعت"],
  halfMinute: ["30 s a move", "حرکتی ۳۰ ثانیه"],
  minute: ["1 min a move", "حرکتی ۱ دقیقه"],
  fiveMinutes: ["5 min + 2 s", "۵ دقیقه + ۲ ث"],
  day: ["A day a move", "حرکتی یک روز"],
  quickMatch: ["Quick match", "حریف‌یابی"],
  ratedGame: ["Rated: 8 × 8, with a clock", "امتیازی: ۸ در ۸، با ساعت"],
  playBot: ["Play the bot", "بازی با ربات"],
  challenge: ["Challenge by link", "دعوت با پیوند"],
  inLobby: ["Show in the lobby", "نمایش در تالار"],
  copyLink: ["Copy the link", "کپی پیوند"],
  challengeLink: ["The link to your challenge", "پیوند دعوت شما"],
  sendLink: ["Send the link to a friend.", "پیوند را برای دوستتان بفرستید."],

  invitations: ["Invitations", "دعوت‌ها"],
  theirMove: ["Your opponent's move", "نوبت حریف"],
  notStarted: ["Not started yet", "هنوز شروع نشده"],
  nothing: [
    "You have no game now. One will show here when it starts.",
    "اکنون بازی‌ای ندارید. با شروع بازی، اینجا نشان داده می‌شود.",
  ],
  score: ["You {0}, opponent {1}", "شما {0}، حریف {1}"],
  tournaments: ["Tournaments", "مسابقه‌ها"],
  lobby: ["Lobby", "تالار"],
  results: ["Recent results", "نتیجه‌های اخیر"],
  voidedGame: ["Voided game", "بازی باطل‌شده"],
  blockedPlayers: ["Blocked players", "بازیکنان مسدود"],
  block: ["Block", "مسدود کردن"],
  unblock: ["Unblock", "رفع مسدودی"],
  nowBlocked: [
    "{0} can no longer invite you or be paired with you.",
    "{0} دیگر نمی‌تواند شما را دعوت کند یا حریفتان شود.",
  ],
});
