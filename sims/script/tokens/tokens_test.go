package tokens

import (
	"strings"
	"testing"
	"unicode"
)

func TestSplit(t *testing.T) {
	letters := map[Kind]string{Unknown: "?", Name: "n", Keyword: "k", Number: "1", Text: "t", Comment: "c", Sign: "s"}
	for code, want := range map[string]string{
		"const é1 = 1e-3f // x":    "k:const n:é1 s:= 1:1e-3f c:// x",
		"a / b / c; /[/]/g.test":   "n:a s:/ n:b s:/ n:c s:; t:/[/]/g s:. n:test",
		"a! / 2; !/x/":             "n:a s:! s:/ 1:2 s:; s:! t:/x/",
		"`a${{ b }}c${d}` e":       "t:`a${ s:{ n:b s:} t:}c${ n:d t:}` n:e",
		"'a\\'b' \"open\r\nnext":   "t:'a\\'b' t:\"open n:next",
		"set.delete(x)>>>=.5，/* a": "n:set s:. n:delete s:( n:x s:) s:>>>= 1:.5 ?:， c:/* a",
	} {
		var got []string
		for _, token := range Split(code) {
			got = append(got, letters[token.Kind]+":"+token.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %s\nwant %s", code, strings.Join(got, " "), want)
		}
	}
}

func FuzzSplitLosesOnlyWhiteSpace(f *testing.F) {
	for _, code := range []string{"", "`${", "'\\", "/\\", "a\n/* b\n*/ c", "\xff}", "1.e+"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		end := 0
		for _, token := range append(Split(code), Token{Offset: len(code), Line: 1 + strings.Count(code, "\n")}) {
			gap := strings.TrimFunc(code[end:token.Offset], func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
			if end = token.End(); gap != "" || code[token.Offset:end] != token.Text || token.Line != 1+strings.Count(code[:token.Offset], "\n") {
				t.Fatalf("%+v follows the gap %q", token, gap)
			}
		}
	})
}
