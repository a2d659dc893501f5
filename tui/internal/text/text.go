// Package text measures and fits text as the canvas draws it.
package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Truncate cuts a line that is wider than width, and ends it with an ellipsis.
func Truncate(line string, width int) string {
	if len(line) <= width {
		return line
	}
	// ansi finds some scripts narrower than they are, so it may have to be given less room.
	for room := width; room > 0; room-- {
		if cut := ansi.Truncate(line, room, "…"); !hasMarks(cut) || Width(cut) <= width {
			return cut
		}
	}
	return ""
}

// Fit truncates or pads a line to exactly width cells.
func Fit(line string, width int) string {
	line = Truncate(line, width)
	return line + strings.Repeat(" ", max(0, width-Width(line)))
}

// Spread puts left and right at the two ends of a line of width cells. If they
// do not both fit, left is cut.
func Spread(left, right string, width int) string {
	room := width - Width(right) - 1
	if room < 1 || right == "" {
		return Fit(left, width)
	}
	return Fit(left, room) + " " + right
}

// Grouped writes 12345 as "12,345".
func Grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Count is english.Count for the screen, where digits are grouped: "1,200 rows".
func Count(n int, noun string) string { return Grouped(n) + " " + english.Plural(n, noun) }

// Finite reports whether a number has a place on a screen: it is neither NaN nor infinite.
func Finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }
