package source

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

func TestWrappingLosesNoCodeAndOverrunsNoRow(t *testing.T) {
	const code = "\tposition.x += 120 * time.delta; // 宽宽宽宽宽宽 so_long_a_word_that_it_has_to_be_cut\nshort"
	lines := Highlight("a.ts", code, theme.New(theme.Dark, 0))
	for width := 16; width < 100; width++ {
		var all strings.Builder
		for _, row := range Wrap(lines, width) {
			if text.Width(row.Text) > width {
				t.Fatalf("%q is wider than %d", row.Text, width)
			}
			all.WriteString(ansi.Strip(row.Text))
		}
		if got, want := strings.Join(strings.Fields(all.String()), ""), strings.Join(strings.Fields(code), ""); got != want {
			t.Fatalf("at width %d the code reads %q", width, got)
		}
	}
}
