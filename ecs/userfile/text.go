package userfile

import (
	"fmt"
	"io"
	"os"
	"strings"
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

// ReadFile is [ReadText] for the file at a path.
func ReadFile(path string, limit int) (text []byte, tooLong bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	return ReadText(file, limit)
}

// PlainLineEnds turns those of Windows and of old Macs into \n.
var PlainLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace

// A Mistake is an error in a user's file.
type Mistake struct {
	File string
	// Line counts from 1. It is 0 for a mistake in the file as a whole.
	Line int
	Err  error
}

func (m *Mistake) Error() string {
	if m.Line == 0 {
		return fmt.Sprintf("%s: %v", m.File, m.Err)
	}
	return fmt.Sprintf("%s:%d: %v", m.File, m.Line, m.Err)
}

func (m *Mistake) Unwrap() error { return m.Err }
