package advice

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// Quote returns two lines: a line of code, and a mark under the token at a column, counted
// from 1. A long line is cut to the part around the mark. An empty one is not worth quoting.
func Quote(line []rune, column int) string {
	const maxWidth, minAfter = 66, 20
	at := max(0, min(column-1, len(line)))
	// Only the characters near the mark are looked at, since a line can be as long as its file.
	before := strings.TrimLeft(visible(line[max(0, at-2*maxWidth):at]), " ")
	after := strings.TrimRight(visible(line[at:min(len(line), at+2*maxWidth)]), " ")
	if before == "" {
		after = strings.TrimLeft(after, " ")
	}
	if before+after == "" {
		return ""
	}
	if room := maxWidth - min(minAfter, uniseg.StringWidth(after)); uniseg.StringWidth(before) > room {
		for uniseg.StringWidth(before) >= room {
			_, before, _, _ = uniseg.FirstGraphemeClusterInString(before, -1)
		}
		before = "…" + before
	}
	after = cutToWidth(after, maxWidth-uniseg.StringWidth(before))
	marks := 1
	if first := tokens.Split(after); column > 0 && len(first) > 0 {
		marks = max(1, uniseg.StringWidth(first[0].Text))
	}
	return trace.QuoteIndent + before + after + "\n" + trace.QuoteIndent + strings.Repeat(" ", uniseg.StringWidth(before)) + strings.Repeat("^", marks)
}

var spacing = strings.NewReplacer("\t", " ", "\r", "", "\ufeff", "")

func visible(characters []rune) string { return english.Safe(spacing.Replace(string(characters))) }

func cutToWidth(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	for graphemes, used := uniseg.NewGraphemes(text), 0; graphemes.Next(); {
		if used += graphemes.Width(); used >= width {
			end, _ := graphemes.Positions()
			return text[:end] + "…"
		}
	}
	return text
}
