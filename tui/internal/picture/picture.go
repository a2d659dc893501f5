// Package picture turns screens into files: SVG and PNG for one moment, GIF and
// asciinema's casts for a stretch of time.
package picture

import (
	"fmt"
	"image/color"
	"path/filepath"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// A cell's size in pixels. Half blocks and braille dots fall on whole pixels of it.
const (
	cellWidth  = 10
	cellHeight = 20
	// fontSize makes a character of DejaVu Sans Mono as wide as a cell.
	fontSize = 16.6
	baseline = 15
)

// An Encoder makes a file of screens. They are all of one size, and every cell has
// both its colours.
type Encoder interface {
	// Add shows a screen for some time. A format for one moment keeps the last.
	Add(screen canvas.Canvas, duration time.Duration) error
	// Bytes returns the file. Call it once, after at least one Add.
	Bytes() ([]byte, error)
}

// A Format is a kind of picture file.
type Format struct {
	Ending   string
	Animated bool
	Kind     userfile.Kind
	New      func() Encoder
}

// The formats.
var (
	SVG  = Format{".svg", false, userfile.NewKind("an SVG picture", `^(<\?xml[^>]*>\s*)?<svg`), newStill(encodeSVG)}
	PNG  = Format{".png", false, userfile.NewKind("a PNG picture", `^.PNG`), newStill(encodePNG)}
	GIF  = Format{".gif", true, userfile.NewKind("a GIF picture", `^GIF8`), newGIF}
	Cast = Format{".cast", true, userfile.NewKind("an asciinema cast", `^\{\s*"version":\s*\d+,\s*"(width|term)"`), newCast}
)

// FormatOf returns the format that a file's ending stands for.
func FormatOf(path string) (Format, error) {
	for _, format := range []Format{SVG, PNG, GIF, Cast} {
		if strings.EqualFold(filepath.Ext(path), format.Ending) {
			return format, nil
		}
	}
	return Format{}, fmt.Errorf("the ending of %q names no kind of picture. Use .svg or .png for one moment, and .gif or .cast for an animation", path)
}

// A still is the Encoder of a format for one moment.
type still struct {
	encode func(canvas.Canvas) ([]byte, error)
	screen canvas.Canvas
}

func newStill(encode func(canvas.Canvas) ([]byte, error)) func() Encoder {
	return func() Encoder { return &still{encode: encode} }
}

func (s *still) Add(screen canvas.Canvas, _ time.Duration) error {
	s.screen = copyOf(screen)
	return nil
}

func (s *still) Bytes() ([]byte, error) { return s.encode(s.screen) }

func copyOf(screen canvas.Canvas) canvas.Canvas {
	clone := canvas.New(screen.Size())
	clone.Copy(screen)
	return clone
}

// colorsOf returns the colours in which a terminal would show a style.
func colorsOf(style canvas.Style) (ink, paper canvas.Color) {
	ink, paper = style.FG, style.BG
	if style.Attrs&canvas.Reverse != 0 {
		ink, paper = paper, ink
	}
	if style.Attrs&canvas.Dim != 0 {
		ink = ink.Mix(paper, 0.4)
	}
	return ink, paper
}

func rgba(c canvas.Color) color.RGBA {
	r, g, b := c.Channels()
	return color.RGBA{r, g, b, 0xff}
}

// cellsTaken is 2 for a wide character, and 1 for any other.
func cellsTaken(screen canvas.Canvas, x, y int) int {
	if screen.At(x+1, y).Text == "" {
		return 2
	}
	return 1
}
