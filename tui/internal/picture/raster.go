package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansmonobold"
	"codeberg.org/go-fonts/dejavu/dejavusansmonooblique"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

var (
	regularFont = fontOf(dejavusansmono.TTF)
	boldFont    = fontOf(dejavusansmonobold.TTF)
	italicFont  = fontOf(dejavusansmonooblique.TTF)
	// symbolFont has many characters that the others lack.
	symbolFont = fontOf(dejavusans.TTF)
)

func fontOf(file []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		parsed, err := opentype.Parse(file)
		if err != nil {
			panic(err) // The file is part of the program.
		}
		return parsed
	})
}

// A rasterizer draws cells as pixels.
type rasterizer struct {
	// scale is the number of its pixels to one of a cell's.
	scale int
	masks map[glyph]*image.Alpha
}

// A glyph is all that decides where a cell has ink.
type glyph struct {
	text  string
	attrs canvas.Attrs
	cells int
}

func newRasterizer(scale int) rasterizer { return rasterizer{scale, map[glyph]*image.Alpha{}} }

func encodePNG(screen canvas.Canvas) ([]byte, error) {
	r := newRasterizer(2) // A slide wants more pixels than a terminal has.
	width, height := screen.Size()
	picture := image.NewRGBA(r.pixels(image.Rect(0, 0, width, height)))
	for y := range height {
		for x := 0; x < width; x += cellsTaken(screen, x, y) {
			r.drawCell(picture, screen, x, y)
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}

// pixels returns the area that some cells cover.
func (r rasterizer) pixels(cells image.Rectangle) image.Rectangle {
	w, h := cellWidth*r.scale, cellHeight*r.scale
	return image.Rect(cells.Min.X*w, cells.Min.Y*h, cells.Max.X*w, cells.Max.Y*h)
}

// drawCell returns the area that it has covered.
func (r rasterizer) drawCell(picture *image.RGBA, screen canvas.Canvas, x, y int) image.Rectangle {
	cell, cells := screen.At(x, y), cellsTaken(screen, x, y)
	ink, paper := colorsOf(cell.Style)
	area := r.pixels(image.Rect(x, y, x+cells, y+1))
	draw.Draw(picture, area, image.NewUniform(rgba(paper)), image.Point{}, draw.Src)
	draw.DrawMask(picture, area, image.NewUniform(rgba(ink)), image.Point{}, r.mask(glyph{cell.Text, cell.Style.Attrs, cells}), image.Point{}, draw.Over)
	return area
}

func (r rasterizer) mask(g glyph) *image.Alpha {
	if r.masks[g] != nil {
		return r.masks[g]
	}
	mask := image.NewAlpha(r.pixels(image.Rect(0, 0, g.cells, 1)))
	if d, ok := drawingOf(g.text); ok {
		r.fill(mask, d)
	} else {
		r.write(mask, g)
	}
	for _, rule := range rules(g.attrs, g.cells) {
		r.fill(mask, drawing{polygons: []polygon{rule}, opacity: 1})
	}
	// A few levels of ink look as smooth as many, and leave a GIF room for all its colours.
	const level = 0xff / 15
	for i, alpha := range mask.Pix {
		mask.Pix[i] = uint8((int(alpha) + level/2) / level * level)
	}
	r.masks[g] = mask
	return mask
}

// rules returns the line under some cells, if they have one.
func rules(attrs canvas.Attrs, cells int) (lines []polygon) {
	if attrs&canvas.Underline != 0 {
		lines = append(lines, rectangle(0, baseline+2, float64(cells*cellWidth), baseline+3))
	}
	return lines
}

func (r rasterizer) fill(mask *image.Alpha, d drawing) {
	scale := float32(r.scale)
	for _, corners := range d.polygons {
		shape := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
		shape.MoveTo(float32(corners[0].x)*scale, float32(corners[0].y)*scale)
		for _, corner := range corners[1:] {
			shape.LineTo(float32(corner.x)*scale, float32(corner.y)*scale)
		}
		shape.ClosePath()
		shape.Draw(mask, mask.Rect, image.NewUniform(color.Alpha{uint8(d.opacity * 0xff)}), image.Point{})
	}
}

// write draws a character in the middle of its cells, smaller if it would not fit.
func (r rasterizer) write(mask *image.Alpha, g glyph) {
	// Joiners and variation selectors have no ink, but a font that lacks them draws a box.
	text := strings.Map(func(char rune) rune {
		if unicode.In(char, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return char
	}, g.text)
	typeface, size, room := fontFor(text, g.attrs), fontSize*float64(r.scale), fixed.I(mask.Rect.Dx())
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: faceOf(typeface, size)}
	if width := pen.MeasureString(text); width > room {
		pen.Face = faceOf(typeface, size*float64(room)/float64(width))
	}
	pen.Dot = fixed.Point26_6{X: (room - pen.MeasureString(text)) / 2, Y: fixed.I(baseline * r.scale)}
	pen.DrawString(text)
}

func fontFor(text string, attrs canvas.Attrs) *opentype.Font {
	first, _ := utf8.DecodeRuneInString(text)
	has := func(typeface *opentype.Font) bool {
		index, err := typeface.GlyphIndex(nil, first)
		return err == nil && index != 0
	}
	switch {
	case attrs&canvas.Bold != 0 && has(boldFont()):
		return boldFont()
	case attrs&canvas.Italic != 0 && has(italicFont()):
		return italicFont()
	case !has(regularFont()) && has(symbolFont()):
		return symbolFont()
	}
	return regularFont()
}

func faceOf(typeface *opentype.Font, size float64) font.Face {
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72}) // It returns no errors.
	return face
}
