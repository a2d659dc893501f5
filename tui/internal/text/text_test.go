package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

func TestText(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{Truncate("abcdef", 4), "abc…"},
		{Truncate("日本", 4), "日本"},
		{Truncate("abc", 0), ""},
		{Fit("日本語", 4), "日… "},
		{Fit("\x1b[1mab\x1b[m", 3), "\x1b[1mab\x1b[m "},
		{Spread("walk", "2 µs", 12), "walk    2 µs"},
		{Spread("integrate", "2 µs", 10), "inte… 2 µs"},
		{Spread("walk", "2 µs", 4), "walk"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func FuzzSafe(f *testing.F) {
	f.Add("a\x1b]0;title\a\xc2日本👩‍👩‍👧", uint8(5))
	f.Fuzz(func(t *testing.T, s string, width uint8) {
		safe := english.Safe(s)
		if !utf8.ValidString(safe) || strings.ContainsFunc(safe, unicode.IsControl) || english.Safe(safe) != safe {
			t.Errorf("%q is not safe", safe)
		}
		if cut := Truncate(safe, int(width)); Width(cut) > int(width) {
			t.Errorf("%q is wider than %d", cut, width)
		}
	})
}
