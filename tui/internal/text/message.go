package text

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// WrapMessage makes an error or a warning safe, and wraps it. A line of code that it
// quotes is cut instead, together with the mark below it, so the mark stays in its place.
func WrapMessage(message string, width int) (rows []string) {
	lines := strings.Split(english.SafeLines(strings.ReplaceAll(message, "\t", " ")), "\n")
	for i := 0; i < len(lines); i++ {
		if i+1 < len(lines) && isMark(lines[i+1]) {
			rows = append(rows, fitQuote(lines[i], lines[i+1], width)...)
			i++
		} else {
			rows = append(rows, Wrap(lines[i], width)...)
		}
	}
	return rows
}

// isMark reports whether a line of a message is the mark below a quote.
func isMark(line string) bool {
	return strings.HasSuffix(line, "^") && strings.Trim(line, " ^") == ""
}

// fitQuote drops columns on the left until the mark is in view.
func fitQuote(code, mark string, width int) []string {
	const margin = 4
	excess := min(Width(code)-width, max(len(trace.QuoteIndent), len(mark)+margin-width), strings.Index(mark, "^")) - 1
	switch {
	case excess > len(trace.QuoteIndent):
		code, mark = "…"+ansi.TruncateLeft(code, excess+1, ""), mark[excess:]
	case excess > 0:
		code, mark = ansi.TruncateLeft(code, excess, ""), mark[excess:]
	}
	return []string{Truncate(code, width), ansi.Truncate(mark, width, "")}
}
