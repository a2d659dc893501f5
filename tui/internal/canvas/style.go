package canvas

import (
	"fmt"

	"github.com/gdamore/tcell/v2"
)

// A Color is a true colour. The zero value is the terminal's own foreground or background.
type Color uint32

const isSet Color = 1 << 24

// Hex returns the colour 0xRRGGBB.
func Hex(rgb uint32) Color { return Color(rgb) | isSet }

// RGB returns the colour with these channels.
func RGB(r, g, b uint8) Color { return Hex(uint32(r)<<16 | uint32(g)<<8 | uint32(b)) }

// Channels is the reverse of [RGB].
func (c Color) Channels() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// String writes the colour as "#rrggbb".
func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c&^isSet)) }

// Mix returns the colour that lies a share, from 0 to 1, of the way to other.
func (c Color) Mix(other Color, share float64) Color {
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + (float64(to)-float64(from))*share + 0.5) }
	r, g, b := c.Channels()
	toR, toG, toB := other.Channels()
	return RGB(mix(r, toR), mix(g, toG), mix(b, toB))
}

// Brightness is how light the colour looks, from 0 to 1.
func (c Color) Brightness() float64 {
	r, g, b := c.Channels()
	return (0.299*float64(r) + 0.587*float64(g) + 0.114*float64(b)) / 255
}

// Index256 returns the nearest entry of the 256-colour palette: one of a cube of
// six levels a side, or one of 24 greys.
func (c Color) Index256() int {
	r, g, b := c.Channels()
	grey := max(0, min((int(r)+int(g)+int(b)-9)/30, 23))
	cube, cubeError, greyError := 0, 0, 0
	for _, channel := range [...]int{int(r), int(g), int(b)} {
		step, level := 0, 0
		if channel >= 48 {
			step = max(1, (channel-35)/40)
			level = 55 + 40*step
		}
		cube = cube*6 + step
		cubeError += (channel - level) * (channel - level)
		greyError += (channel - 8 - 10*grey) * (channel - 8 - 10*grey)
	}
	if greyError < cubeError {
		return 232 + grey
	}
	return 16 + cube
}

// tcell returns the colour for a terminal that has the given number of them.
func (c Color) tcell(colors int) tcell.Color {
	switch {
	case c == 0 || colors == 0: // given a dark colour and none to show, tcell uses reverse video
		return tcell.ColorDefault
	case colors == 256: // tcell would also pick from the first 16, which every terminal draws differently
		return tcell.PaletteColor(c.Index256())
	}
	return tcell.NewHexColor(int32(c &^ isSet))
}

// Attrs is a set of the ways in which text can stand out without colour.
type Attrs uint8

// The attributes.
const (
	Bold Attrs = 1 << iota
	Dim
	Italic
	Underline
	Reverse
)

// A Style is how a cell looks. The zero value is the terminal's plain text.
type Style struct {
	FG, BG Color
	Attrs  Attrs
}

// With returns the style with more attributes.
func (s Style) With(attrs Attrs) Style {
	s.Attrs |= attrs
	return s
}

func (s Style) tcell(colors int) tcell.Style {
	return tcell.StyleDefault.Foreground(s.FG.tcell(colors)).Background(s.BG.tcell(colors)).
		Bold(s.Attrs&Bold != 0).Dim(s.Attrs&Dim != 0).Italic(s.Attrs&Italic != 0).
		Underline(s.Attrs&Underline != 0).Reverse(s.Attrs&Reverse != 0)
}
