/** Chinese, Japanese and Korean: the scripts whose fonts PDFs most often leave out. */
export const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
