package english

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns s as one line that cannot command a terminal: control codes,
// line breaks and stray bytes are spelt out as escapes such as \x1b and \n.
func Safe(s string) string { return escape(s, "") }

// SafeLines is like [Safe], but keeps line breaks and tabs.
func SafeLines(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t") }

func escape(s, keep string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, isControl) {
		return s
	}
	var safe strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 || isControl(r) && !strings.ContainsRune(keep, r) {
			safe.WriteString(strings.Trim(fmt.Sprintf("%+q", s[:size]), `"`))
		} else {
			safe.WriteString(s[:size])
		}
		s = s[size:]
	}
	return safe.String()
}

// isControl reports whether a terminal would act on r and not just show it.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
