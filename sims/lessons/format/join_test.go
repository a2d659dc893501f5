package format

import (
	"strings"
	"testing"
)

func TestJoinedLinesGainASpaceOnlyWhereTheLanguageHasThem(t *testing.T) {
	for source, want := range map[string]string{
		"one\ntwo":      "one two",
		"“one”\n*two*":  "“one” two",
		"系统\n运行":        "系统运行",
		"一个\n*系统*\n运行":  "一个系统运行",
		"他说\n“你好”":      "他说“你好”",
		"伤害，\n`dps`\n。": "伤害，dps。",
		"伤害\ndps":       "伤害 dps",
		"システム\nです":      "システムです",
		"하나\n둘":         "하나 둘",
		"🐑\n🐺":          "🐑 🐺",
	} {
		var got strings.Builder
		for _, span := range prose(Field{1, source}) {
			got.WriteString(span.Text)
		}
		if got.String() != want {
			t.Errorf("%q became %q, want %q", source, got.String(), want)
		}
	}
}

func TestASentenceGetsOneFullStopOfItsLanguage(t *testing.T) {
	for source, want := range map[string]string{"Yes": ". ", "Yes!": " ", "`a?`": ". ", "会": "。", "会。": ""} {
		if got := prose(Field{1, source}).FullStop(); got != want {
			t.Errorf("%q gets %q, want %q", source, got, want)
		}
	}
}
