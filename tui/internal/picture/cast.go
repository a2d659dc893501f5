package picture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

const (
	maxCastBytes = 256 << 20

	hideCursor = "\x1b[?25l"
	leave      = "\x1b[0m\x1b[?25h"
)

// A castEncoder writes version 2 of asciinema's format: a line of JSON with the size,
// then one for each piece of output, with its time.
type castEncoder struct {
	file  bytes.Buffer
	shown canvas.Canvas
	now   time.Duration
}

func newCast() Encoder { return &castEncoder{} }

func (c *castEncoder) Add(screen canvas.Canvas, duration time.Duration) error {
	if c.file.Len() == 0 {
		width, height := screen.Size()
		fmt.Fprintf(&c.file, `{"version": 2, "width": %d, "height": %d}`+"\n", width, height)
		c.output(hideCursor)
	}
	if changes := c.changesTo(screen); changes != "" {
		c.output(changes)
	}
	c.shown, c.now = copyOf(screen), c.now+duration
	if c.file.Len() > maxCastBytes {
		return fmt.Errorf("the cast would be larger than the limit of %d MiB. Take fewer frames or a smaller screen", maxCastBytes>>20)
	}
	return nil
}

func (c *castEncoder) Bytes() ([]byte, error) {
	c.output(leave)
	return c.file.Bytes(), nil
}

func (c *castEncoder) output(text string) {
	quoted, _ := json.Marshal(text) // A string always marshals.
	fmt.Fprintf(&c.file, "[%.3f, \"o\", %s]\n", c.now.Seconds(), quoted)
}

// changesTo returns what a terminal must be sent to show a screen.
func (c *castEncoder) changesTo(screen canvas.Canvas) string {
	var out strings.Builder
	var style canvas.Style
	width, height := screen.Size()
	for y := range height {
		cursor := -1
		for x := 0; x < width; x += cellsTaken(screen, x, y) {
			cell := screen.At(x, y)
			if cell == c.shown.At(x, y) {
				continue
			}
			if x != cursor {
				fmt.Fprintf(&out, "\x1b[%d;%dH", y+1, x+1)
			}
			if cell.Style != style {
				out.WriteString(cell.Style.Sequence())
			}
			out.WriteString(cell.Text)
			cursor, style = x+cellsTaken(screen, x, y), cell.Style
		}
	}
	return out.String()
}
