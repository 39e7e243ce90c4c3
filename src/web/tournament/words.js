// What a tournament's page says, in English and Persian.

import { speaker } from "../shared/language.js";
import { sharedWords } from "../shared/words.js";

export const say = speaker({
  ...sharedWords,
  missing: ["This tournament does not exist.", "این مسابقه وجود ندارد."],
  overview: ["The tournament", "مسابقه"],
  notStarted: ["Not started yet.", "هنوز شروع نشده."],
  inRound: ["Round {0} of {1}.", "دور {0} از {1}."],
  underWay: ["Under way.", "در جریان."],
  lastGames: ["The last games are being played.", "آخرین بازی‌ها در جریان است."],
  over: ["Finished.", "پایان یافته."],
  calledOff: ["Cancelled.", "لغو شده."],
  startsIn: ["Starts in {0}", "شروع تا {0} دیگر"],
  nextRoundIn: ["Next round in {0}", "دور بعد تا {0} دیگر"],
  endsIn: ["Ends in {0}", "پایان تا {0} دیگر"],
  days: ["{0} days", "{0} روز"],

  stayHere: [
    "You are in. Keep this page open, and it takes you to your game.",
    "ثبت‌نام کرده‌اید. این صفحه را باز نگه دارید تا شما را به بازی‌تان ببرد.",
  ],
  yourPlace: ["Your rank: {0}. Your points: {1}.", "رتبهٔ شما: {0}. امتیاز شما: {1}."],
  youLeft: ["You have been withdrawn.", "شما از مسابقه کنار رفته‌اید."],
  enter: ["Enter", "ثبت‌نام"],
  withdraw: ["Withdraw", "کناره‌گیری"],
  reallyWithdraw: [
    "You could not come back. Withdraw?",
    "دیگر نمی‌توانید برگردید. کناره‌گیری می‌کنید؟",
  ],
  yesWithdraw: ["Yes, withdraw", "بله، کناره‌گیری"],
  findOpponent: ["Find an opponent", "حریف‌یابی"],

  standings: ["Standings", "جدول"],
  nobody: ["Nobody has entered yet.", "هنوز کسی ثبت‌نام نکرده است."],
  points: ["Points", "امتیاز"],
  buchholz: ["Buchholz", "بوخهولتس"],
  sonnebornBerger: ["Sonneborn-Berger", "زونبورن-برگر"],
  withdrawn: ["withdrawn", "کنار رفته"],
  pairings: ["Pairings", "بازی‌های هر دور"],
  bracket: ["Bracket", "نمودار حذفی"],
  whichRound: ["Round", "دور"],
  round: ["Round {0}", "دور {0}"],
  final: ["Final", "فینال"],
  bye: ["Bye", "استراحت"],
  walkover: ["Walkover", "بدون بازی"],
  inPlay: ["In play", "در جریان"],
  replayed: ["Game {0}", "بازی {0}"],
});
