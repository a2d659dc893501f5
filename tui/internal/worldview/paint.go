package worldview

import (
	"image"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A painter turns a raster into characters and colours.
type painter struct {
	canvas        canvas.Canvas
	theme         *theme.Theme
	marks         Marks
	world, ghosts *raster
	// inHand is the marks' InHand as a set, or nil.
	inHand map[ecs.Entity]bool
}

const (
	unlit       = 0.35 // the alpha of what is not lit
	minAlpha    = 0.2  // the least that any alpha shows
	minContrast = 0.3  // in brightness, between a sign and the area behind it
)

var (
	halves = [pixelsPerRow]string{"▀", "▄"}
	shades = []string{"░", "▒", "▓", "█"}
)

func (p *painter) paint() {
	p.canvas.Clear()
	for y := range p.world.size.Y {
		for x := range p.world.size.X {
			c := p.world.cell(image.Pt(x, y))
			switch {
			case c.showsSign():
				p.write(x, y, p.world, p.signStyle(c))
			case p.ghosts != nil && p.paintGhost(x, y, c):
			case c.pixels[0].depth|c.pixels[1].depth != 0:
				p.paintArea(x, y, c)
			}
		}
	}
}

func (p *painter) write(x, y int, from *raster, style canvas.Style) {
	i := from.index(image.Pt(x, y))
	switch c := &from.cells[i]; c.kind {
	case dotted:
		p.canvas.Set(x, y, from.summaries[i].dots.String(), style)
	case narrow:
		p.canvas.Set(x, y, c.char, style)
	case wide:
		p.canvas.Print(x, y, c.char, style)
	}
}

func (p *painter) signStyle(c *cell) canvas.Style {
	alpha := p.alpha(&c.sign)
	style := canvas.Style{BG: p.behind(c)}
	if p.marks.Touched != nil && c.kind != dotted && c.sign.depth < topmost-1 && p.marks.Touched(c.sign.owner) {
		style.Attrs = canvas.Bold | canvas.Underline
	}
	if p.theme.Colorless {
		if alpha < 0.6 {
			style.Attrs |= canvas.Dim
		}
		return style
	}
	if style.BG == 0 {
		style.FG = p.theme.Background.Mix(p.theme.Legible(opaque(&c.sign)), alpha)
		return style
	}
	style.FG = style.BG.Mix(standingOut(opaque(&c.sign), style.BG), alpha)
	return style
}

// standingOut takes a colour towards black or white if it is too like its background. The
// more contrast it has already, the more of its hue it keeps.
func standingOut(color, background canvas.Color) canvas.Color {
	extreme, contrast := canvas.Hex(0xffffff), color.Brightness()-background.Brightness()
	if background.Brightness() > 0.5 {
		extreme, contrast = canvas.Hex(0), -contrast
	}
	if math.Abs(contrast) >= minContrast {
		return color
	}
	return color.Mix(extreme, 0.75*min(1, 1-contrast/minContrast))
}

// behind returns the colour of the areas in a cell, if it has any. A character has only one
// background, so an area in half of the cell gets all of it. Otherwise it would have a hole.
func (p *painter) behind(c *cell) canvas.Color {
	switch upper, lower := c.pixels[0].depth != 0, c.pixels[1].depth != 0; {
	case p.theme.Colorless, !upper && !lower:
		return 0
	case !upper:
		return p.areaColor(&c.pixels[1])
	case !lower:
		return p.areaColor(&c.pixels[0])
	}
	return p.areaColor(&c.pixels[0]).Mix(p.areaColor(&c.pixels[1]), 0.5)
}

func (p *painter) paintArea(x, y int, c *cell) {
	near, other := 0, 1
	if c.pixels[1].depth > c.pixels[0].depth {
		near, other = 1, 0
	}
	char, style := halves[near], canvas.Style{FG: p.areaColor(&c.pixels[near])}
	if c.pixels[other].depth != 0 {
		style.BG = style.FG
		if c.pixels[other] != c.pixels[near] {
			style.BG = p.areaColor(&c.pixels[other])
		}
	}
	// In colour a shade is hidden by its own background. As plain text it tells a
	// dim area from a bright one.
	if style.BG == style.FG {
		r, g, b := opaque(&c.pixels[near]).Channels()
		char = shades[min(int(float64(max(r, g, b))/255*p.alpha(&c.pixels[near])*5), len(shades)-1)]
	}
	if p.theme.Colorless {
		style = canvas.Style{}
	}
	p.canvas.Set(x, y, char, style)
}

// paintGhost draws the other world's cell, and reports whether it differs enough to have been drawn.
func (p *painter) paintGhost(x, y int, actual *cell) bool {
	ghost := p.ghosts.cell(image.Pt(x, y))
	style := canvas.Style{FG: p.theme.Faint.FG, BG: p.behind(actual), Attrs: p.theme.Faint.Attrs}
	switch {
	case ghost.showsSign() && ghost.sign.depth < topmost-1:
		p.write(x, y, p.ghosts, style)
	case ghost.showsSign(), ghost.owner() == p.ghostOf(actual.owner()), ghost.owner() == 0,
		max(ghost.pixels[0].depth, ghost.pixels[1].depth) < max(actual.pixels[0].depth, actual.pixels[1].depth):
		return false
	default:
		p.canvas.Set(x, y, shades[0], style)
	}
	return true
}

func (p *painter) ghostOf(e ecs.Entity) ecs.Entity {
	if p.marks.GhostOf == nil {
		return e
	}
	return p.marks.GhostOf(e)
}

// areaColor keeps closer to the sim's colour than a sign does: an area is easy to
// see, and a dark one is often meant as a backdrop.
func (p *painter) areaColor(pixel *fragment) canvas.Color {
	color := opaque(pixel)
	if legible := p.theme.Legible(color); legible != 0 && legible.Brightness() < color.Brightness() {
		color = color.Mix(legible, 0.4)
	}
	return p.theme.Background.Mix(color, p.alpha(pixel))
}

// alpha comes in few steps, since each new colour costs bytes and a search of the palette.
func (p *painter) alpha(f *fragment) float64 {
	alpha := math.Ceil(clamp(f.color.A, 0, 1)*16) / 16
	if p.marks.Lit != nil && !p.marks.Lit(f.owner) || p.inHand != nil && !p.inHand[f.owner] {
		alpha *= unlit
	}
	return minAlpha + (1-minAlpha)*alpha
}

func opaque(p *fragment) canvas.Color {
	channel := func(level float64) uint8 { return uint8(clamp(level, 0, 1)*255 + 0.5) }
	return canvas.RGB(channel(p.color.R), channel(p.color.G), channel(p.color.B))
}
