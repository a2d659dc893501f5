package worldview

import (
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// An art is a glyph or a text, laid out in cells.
type art struct {
	size  image.Point
	chars []artChar
	// tile is the character of an art that is one row of the same, or else "".
	tile string
}

type artChar struct {
	at   image.Point
	text string
	kind signKind
}

const (
	maxArtBytes    = 16 << 10 // more than a screen can show
	maxCachedBytes = 64 << 10 // of source, after which the cache starts afresh
)

func layOut(source string) *art {
	source = english.SafeLines(source[:min(len(source), maxArtBytes)])
	a := &art{}
	for line := range strings.Lines(strings.ReplaceAll(source, "\t", " ")) {
		row := canvas.New(text.Width(line), 1)
		width := row.Print(0, 0, line, canvas.Style{})
		for x := range width {
			char := artChar{image.Pt(x, a.size.Y), row.At(x, 0).Text, narrow}
			if char.text == "" {
				char.kind, a.chars[len(a.chars)-1].kind = spill, wide
			}
			a.chars = append(a.chars, char)
		}
		a.size = image.Pt(max(a.size.X, width), a.size.Y+1)
	}
	differs := func(char artChar) bool { return char.text != a.chars[0].text }
	if a.size.Y == 1 && len(a.chars) > 1 && a.chars[0].text != " " && !slices.ContainsFunc(a.chars, differs) {
		a.tile = a.chars[0].text
	}
	return a
}

// corner returns where the art starts if its middle is at a cell.
func (a *art) corner(middle image.Point) image.Point { return middle.Sub(a.size.Div(2)) }

// stamp draws an art. Unless it is opaque, what lies behind shows through its spaces.
func (r *raster) stamp(a *art, corner image.Point, opaque bool, p *fragment) {
	if !(image.Rectangle{corner, corner.Add(a.size)}).Overlaps(image.Rectangle{Max: r.size}) {
		return
	}
	for _, char := range a.chars {
		if opaque || char.text != " " {
			r.char(corner.Add(char.at), char.text, char.kind, p)
		}
	}
}

// An artCache saves measuring the same glyph for every entity in every frame.
type artCache struct {
	arts       map[string]*art
	size       int
	last       *art // neighbours in a table mostly share a glyph
	lastSource string
}

func (c *artCache) get(source string) *art {
	if c.last != nil && source == c.lastSource {
		return c.last
	}
	a, ok := c.arts[source]
	if !ok {
		if c.arts == nil || c.size > maxCachedBytes {
			c.arts, c.size = map[string]*art{}, 0
		}
		a = layOut(source)
		c.arts[source], c.size = a, c.size+len(source)+1
	}
	c.last, c.lastSource = a, source
	return a
}
