-- Folds a text for searching names: no accents, spaces or half-spaces, lower case, Persian forms for Arabic letters,
-- and Latin digits. The letters are listed, since `lower` depends on the database's locale. The index `players_by_name`
-- has the same expression.
left(translate(
    regexp_replace(normalize({text}, nfkd), '[ \u0300-\u036f\u0610-\u061a\u0640\u064b-\u065f\u0670\u200b-\u200f]', '', 'g'),
    'ABCDEFGHIJKLMNOPQRSTUVWXYZÆŒÞẞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄЅІЈЉЊЋЏҐӘҒҚҢӨҰҮҺҲҶԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖØøŁłĐđıςƏ' ||
        U&'\064a\0649\06d2\0643\06aa\0629\06d5\06c1\06be\0671\0660\06f0\0661\06f1\0662\06f2\0663\06f3\0664\06f4\0665\06f5\0666\06f6\0667\06f7\0668\06f8\0669\06f9',
    'abcdefghijklmnopqrstuvwxyzæœþßαβγδεζηθικλμνξοπρστυφχψωабвгдежзийклмнопрстуфхцчшщъыьэюяєѕіјљњћџґәғқңөұүһҳҷաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆoollddiσə' ||
        U&'\06cc\06cc\06cc\06a9\06a9\0647\0647\0647\0647\062700112233445566778899'
), 200) collate "C"
