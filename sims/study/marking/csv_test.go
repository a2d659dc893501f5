package marking

import "testing"

func TestNoCellBecomesAFormula(t *testing.T) {
	for words, want := range map[string]string{
		"ada.ts": "ada.ts", "a-b=c.ts": "a-b=c.ts",
		"=1+1.ts": "'=1+1.ts", "+1": "'+1", "-1": "'-1", "@a": "'@a", "a; =1": "a;' =1",
		"\t=1": `\t=1`, "\r=1": `\r=1`, "a;=1": "a;'=1",
	} {
		if got := cell(words); got != want {
			t.Errorf("%q gave %q, want %q", words, got, want)
		}
	}
}
