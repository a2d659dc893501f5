package english

import "testing"

func TestWords(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{Safe(`café 日本 "a\b"`), `café 日本 "a\b"`},
		{Safe("a\x1b[2J\n\t\u009b\u202e\xff"), `a\x1b[2J\n\t\u009b\u202e\xff`},
		{SafeLines("a\r\n\tb\r\a"), "a\n\tb\\r\\a"},
		{Count(1, "entity"), "1 entity"},
		{Count(1200, "entity"), "1200 entities"},
		{Count(0, "hash"), "0 hashes"},
		{Count(2, "fixed step"), "2 fixed steps"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
