package panel

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// largeRows is the height of large figures, which can be read from the back of a room.
const largeRows = 3

var largeGlyphs = map[rune][largeRows]string{
	'0': {"█▀█", "█ █", "▀▀▀"},
	'1': {"▀█ ", " █ ", "▀▀▀"},
	'2': {"▀▀█", "█▀▀", "▀▀▀"},
	'3': {"▀▀█", " ▀█", "▀▀▀"},
	'4': {"█ █", "▀▀█", "  ▀"},
	'5': {"█▀▀", "▀▀█", "▀▀▀"},
	'6': {"█▀▀", "█▀█", "▀▀▀"},
	'7': {"▀▀█", "  █", "  ▀"},
	'8': {"█▀█", "█▀█", "▀▀▀"},
	'9': {"█▀█", "▀▀█", "▀▀▀"},
	',': {" ", " ", "▌"},
	'.': {" ", " ", "▀"},
	'×': {"   ", "▀▄▀", "▀ ▀"},
}

func largeRow(figure string, y int) string {
	return strings.Join(english.Words([]rune(figure), func(r rune) string { return largeGlyphs[r][y] }), " ")
}

func largeWidth(figure string) int { return text.Width(largeRow(figure, 0)) }

func drawLarge(c canvas.Canvas, figure string, ink theme.Ink) {
	for y := range largeRows {
		c.Print(0, y, largeRow(figure, y), ink.Style)
	}
}
