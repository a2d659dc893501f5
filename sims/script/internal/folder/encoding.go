package folder

import "unicode/utf8"

// NotUTF8 is the message for a file in another encoding.
const NotUTF8 = "this is not UTF-8. Save the file as UTF-8"

// FirstInvalidByte returns the offset at which a text stops being UTF-8, if it does.
func FirstInvalidByte(text string) (offset int, found bool) {
	for offset, letter := range text {
		if letter == utf8.RuneError {
			if _, size := utf8.DecodeRuneInString(text[offset:]); size == 1 {
				return offset, true
			}
		}
	}
	return 0, false
}
