#include "base/spelling.h"

#include <string.h>

#include "base/vector.h"

/* Unicode's canonical decompositions for Latin, modern Greek, Cyrillic and kana: each letter of
 * `composed` is the one below it in `bases`, followed by the mark. */
static const struct {
    uint16_t mark;
    const uint_least16_t *composed, *bases;
} marks[] = {
    {0x0300, u"ÀÈÌÒÙàèìòùǛǜǸǹЀЍѐѝḔḕṐṑẀẁẦầẰằỀềỒồỜờỪừỲỳ", u"AEIOUaeiouÜüNnЕИеиĒēŌōWwÂâĂăÊêÔôƠơƯưYy"},
    {0x0301,
     u"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźǗǘǴǵǺǻǼǽǾǿ΅ΆΈΉΊΌ"
     u"ΎΏΐάέήίΰόύώϓЃЌѓќḈḉḖḗḮḯḰḱḾḿṌṍṒṓṔṕṸṹẂẃẤấẮắ"
     u"ẾếỐốỚớỨứ",
     u"AEIOUYaeiouyCcLlNnRrSsZzÜüGgÅåÆæØø¨ΑΕΗΙΟ"
     u"ΥΩϊαεηιϋουωϒГКгкÇçĒēÏïKkMmÕõŌōPpŨũWwÂâĂă"
     u"ÊêÔôƠơƯư"},
    {0x0302, u"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷẐẑẬậỆệỘộ", u"AEIOUaeiouCcGgHhJjSsWwYyZzẠạẸẹỌọ"},
    {0x0303, u"ÃÑÕãñõĨĩŨũṼṽẪẫẴẵẼẽỄễỖỗỠỡỮữỸỹ", u"ANOanoIiUuVvÂâĂăEeÊêÔôƠơƯưYy"},
    {0x0304, u"ĀāĒēĪīŌōŪūǕǖǞǟǠǡǢǣǬǭȪȫȬȭȰȱȲȳӢӣӮӯḠḡḸḹṜṝ", u"AaEeIiOoUuÜüÄäȦȧÆæǪǫÖöÕõȮȯYyИиУуGgḶḷṚṛ"},
    {0x0306, u"ĂăĔĕĞğĬĭŎŏŬŭЎЙйўӁӂӐӑӖӗḜḝẶặ", u"AaEeGgIiOoUuУИиуЖжАаЕеȨȩẠạ"},
    {0x0307,
     u"ĊċĖėĠġİŻżȦȧȮȯḂḃḊḋḞḟḢḣṀṁṄṅṖṗṘṙṠṡṤṥṦṧṨṩṪṫẆ"
     u"ẇẊẋẎẏẛ",
     u"CcEeGgIZzAaOoBbDdFfHhMmNnPpRrSsŚśŠšṢṣTtW"
     u"wXxYyſ"},
    {0x0308,
     u"ÄËÏÖÜäëïöüÿŸΪΫϊϋϔЁЇёїӒӓӚӛӜӝӞӟӤӥӦӧӪӫӬӭӰӱӴ"
     u"ӵӸӹḦḧṎṏṺṻẄẅẌẍẗ",
     u"AEIOUaeiouyYΙΥιυϒЕІеіАаӘәЖжЗзИиОоӨөЭэУуЧ"
     u"чЫыHhÕõŪūWwXxt"},
    {0x0309, u"ẢảẨẩẲẳẺẻỂểỈỉỎỏỔổỞởỦủỬửỶỷ", u"AaÂâĂăEeÊêIiOoÔôƠơUuƯưYy"},
    {0x030A, u"ÅåŮůẘẙ", u"AaUuwy"},
    {0x030B, u"ŐőŰűӲӳ", u"OoUuУу"},
    {0x030C, u"ČčĎďĚěĽľŇňŘřŠšŤťŽžǍǎǏǐǑǒǓǔǙǚǦǧǨǩǮǯǰȞȟ", u"CcDdEeLlNnRrSsTtZzAaIiOoUuÜüGgKkƷʒjHh"},
    {0x030F, u"ȀȁȄȅȈȉȌȍȐȑȔȕѶѷ", u"AaEeIiOoRrUuѴѵ"},
    {0x0311, u"ȂȃȆȇȊȋȎȏȒȓȖȗ", u"AaEeIiOoRrUu"},
    {0x031B, u"ƠơƯư", u"OoUu"},
    {0x0323,
     u"ḄḅḌḍḤḥḲḳḶḷṂṃṆṇṚṛṢṣṬṭṾṿẈẉẒẓẠạẸẹỊịỌọỢợỤụỰự"
     u"Ỵỵ",
     u"BbDdHhKkLlMmNnRrSsTtVvWwZzAaEeIiOoƠơUuƯư"
     u"Yy"},
    {0x0324, u"Ṳṳ", u"Uu"},
    {0x0325, u"Ḁḁ", u"Aa"},
    {0x0326, u"ȘșȚț", u"SsTt"},
    {0x0327, u"ÇçĢģĶķĻļŅņŖŗŞşŢţȨȩḐḑḨḩ", u"CcGgKkLlNnRrSsTtEeDdHh"},
    {0x0328, u"ĄąĘęĮįŲųǪǫ", u"AaEeIiUuOo"},
    {0x032D, u"ḒḓḘḙḼḽṊṋṰṱṶṷ", u"DdEeLlNnTtUu"},
    {0x032E, u"Ḫḫ", u"Hh"},
    {0x0330, u"ḚḛḬḭṴṵ", u"EeIiUu"},
    {0x0331, u"ḆḇḎḏḴḵḺḻṈṉṞṟṮṯẔẕẖ", u"BbDdKkLlNnRrTtZzh"},
    {0x3099,
     u"がぎぐげござじずぜぞだぢづでどばびぶべぼゔゞガギグゲゴザジズゼゾダヂヅデドバビブ"
     u"ベボヴヷヸヹヺヾ",
     u"かきくけこさしすせそたちつてとはひふへほうゝカキクケコサシスセソタチツテトハヒフ"
     u"ヘホウワヰヱヲヽ"},
    {0x309A, u"ぱぴぷぺぽパピプペポ", u"はひふへほハヒフヘホ"},
};

enum {
    FIRST_SYLLABLE = 0xAC00, /* Hangul, which decomposes by arithmetic. */
    LAST_SYLLABLE = 0xD7A3,
    FIRST_LEAD = 0x1100,
    FIRST_VOWEL = 0x1161,
    BEFORE_FIRST_TAIL = 0x11A7,
    VOWELS = 21,
    TAILS = 28,
    STRAY_BYTE = 0x110000, /* Past Unicode; the byte is added. */
};

/* Takes the last part off a character and gives it, or gives 0 if it has only one. */
static uint32_t take_last_part(uint32_t *code)
{
    const uint32_t whole = *code;
    if (whole >= FIRST_SYLLABLE && whole <= LAST_SYLLABLE) {
        const uint32_t index = whole - FIRST_SYLLABLE, tail = index % TAILS;
        *code = tail ? whole - tail : FIRST_LEAD + index / (TAILS * VOWELS);
        return tail ? BEFORE_FIRST_TAIL + tail : FIRST_VOWEL + index / TAILS % VOWELS;
    }
    for (int32_t m = 0; whole >= 0xC0 && whole <= 0x30FF && m < LP_COUNT(marks); m++)
        for (int32_t i = 0; marks[m].composed[i] && marks[m].composed[i] <= whole; i++)
            if (marks[m].composed[i] == whole) {
                *code = marks[m].bases[i];
                return marks[m].mark;
            }
    return 0;
}

/* Nothing of four bytes decomposes, so those pass byte by byte, as broken text does. */
static uint32_t take_character(lp_spelling *spelling)
{
    const uint8_t *const at = (const uint8_t *)spelling->at++;
    if (*at < 0x80)
        return *at;
    const int32_t size = *at < 0xC2 || *at >= 0xF0 ? 0 : *at < 0xE0 ? 2 : 3;
    uint32_t code = *at & (0x7FU >> (uint32_t)size);
    for (int32_t i = 1; i < size; i++) {
        if (spelling->end - spelling->at < i || (at[i] & 0xC0U) != 0x80U)
            return STRAY_BYTE + *at;
        code = code << 6U | (at[i] & 0x3FU);
    }
    if (size == 0 || code < 0x80)
        return STRAY_BYTE + *at;
    spelling->at += size - 1;
    return code;
}

uint32_t lp_spelling_next(lp_spelling *spelling)
{
    if (spelling->waiting > 0)
        return spelling->parts[--spelling->waiting];
    if (spelling->at == spelling->end)
        return 0;
    uint32_t code = take_character(spelling);
    for (uint32_t part;
         spelling->waiting < LP_COUNT(spelling->parts) && (part = take_last_part(&code));)
        spelling->parts[spelling->waiting++] = part;
    return spelling->any_case && code < 0x80 ? (uint32_t)ascii_lower((char)code) : code;
}

static bool same_spelling(lp_spelling a, lp_spelling b)
{
    for (;;) {
        const uint32_t code = lp_spelling_next(&a);
        if (code != lp_spelling_next(&b))
            return false;
        if (code == 0)
            return true;
    }
}

bool lp_same_name(const char *a, const char *b)
{
    for (; *a == *b && (uint8_t)*a < 0x80; a++, b++)
        if (!*a)
            return true;
    return ((uint8_t)*a >= 0x80 || (uint8_t)*b >= 0x80) &&
           same_spelling(spelling_of(a, strlen(a), false), spelling_of(b, strlen(b), false));
}

const char *lp_name_ends_path(const char *path, const char *end, const char *name, bool any_case)
{
    const char *start = end;
    for (const char *slash = name;; slash++, start--) {
        while (start > path && start[-1] != '/')
            start--;
        slash = strchr(slash, '/');
        if (!slash || start == path)
            break;
    }
    return same_spelling(spelling_of(start, (size_t)(end - start), any_case),
                         spelling_of(name, strlen(name), any_case))
               ? start
               : NULL;
}

const char *lp_name_begins_path(const char *path, const char *name)
{
    const char *end = path + strcspn(path, "/");
    for (const char *slash = strchr(name, '/'); slash && *end; slash = strchr(slash + 1, '/'))
        end += 1 + strcspn(end + 1, "/");
    return lp_name_ends_path(path, end, name, false) == path ? end : NULL;
}

bool lp_same_letters(const char *a, const char *b, size_t most)
{
    for (size_t i = 0; i < most && (a[i] || b[i]); i++)
        if (ascii_lower(a[i]) != ascii_lower(b[i]))
            return false;
    return true;
}
