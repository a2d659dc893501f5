package userfile

import (
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is the one way from a user's file to text. It takes off a byte order mark, and
// turns UTF-16 that has one into UTF-8. All other bytes pass as they are.
func Text(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// ReadText reads [Text] up to a limit in bytes, and reports whether there is more.
func ReadText(file io.Reader, limit int) (text []byte, tooLong bool, err error) {
	text, err = io.ReadAll(io.LimitReader(Text(file), int64(limit)+1))
	return text[:min(len(text), limit)], len(text) > limit, err
}

// NotUTF8 is the message for a file in another encoding.
const NotUTF8 = "this is not UTF-8. Save the file as UTF-8"

// FirstInvalidByte returns the offset at which a text stops being UTF-8, if it does.
func FirstInvalidByte(text []byte) (offset int, found bool) {
	if utf8.Valid(text) {
		return 0, false
	}
	for {
		letter, size := utf8.DecodeRune(text[offset:])
		if letter == utf8.RuneError && size == 1 {
			return offset, true
		}
		offset += size
	}
}
