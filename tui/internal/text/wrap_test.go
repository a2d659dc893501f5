package text

import (
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

func TestWrap(t *testing.T) {
	for _, test := range []struct {
		text  string
		width int
		want  string
	}{
		{"", 5, ""},
		{"one two three", 7, "one two|three"},
		{"one\n\n  two three", 7, "one||  two|three"},
		{"y was -240", 8, "y was|-240"},
		{"y was -240", 5, "y was|-240"},
		{"add --keys", 8, "add|--keys"},
		{"in src/main.ts", 12, "in|src/main.ts"},
		{"a abcdefg b", 3, "a|abc|def|g b"},
		{"one    two   ", 3, "one|two"},
		{"    abc", 4, "abc"},
		{"每秒伤害dps很高", 10, "每秒伤害|dps很高"},
		{"一二三四，五", 8, "一二三|四，五"},
		{"一二三（四）", 8, "一二三|（四）"},
		{"一二", 1, "一|二"},
		{"a \x1b[1m一二三\x1b[m b", 6, "a \x1b[1m一二\x1b[m|\x1b[1m三\x1b[m b"},
		{"\x1b[1ma\nb\x1b[0mc", 6, "\x1b[1ma\x1b[m|\x1b[1mb\x1b[mc"},
	} {
		if got := strings.Join(Wrap(test.text, test.width), "|"); got != test.want {
			t.Errorf("%q in %d cells is %q, want %q", test.text, test.width, got, test.want)
		}
	}
}

func FuzzWrap(f *testing.F) {
	f.Add("  每秒 dps，👩‍👩‍👧 a/b  -1", uint8(5))
	f.Fuzz(func(t *testing.T, s string, width uint8) {
		s = english.Safe(s)
		lines := Wrap(s, int(width))
		for _, line := range lines {
			if first, _ := FirstChar(line); Width(line) > max(1, int(width)) && first != line {
				t.Errorf("%q is wider than %d", line, width)
			}
		}
		if got := strings.Join(lines, ""); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(s, " ", "") {
			t.Errorf("%q became %q", s, lines)
		}
	})
}
