package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

const svgFonts = `'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace`

// An svg gathers its layers, from the bottom up.
type svg struct {
	screen                           canvas.Canvas
	definitions, papers, marks, text bytes.Buffer
	defined                          map[string]bool
}

func encodeSVG(screen canvas.Canvas) ([]byte, error) {
	s := &svg{screen: screen, defined: map[string]bool{}}
	width, height := screen.Size()
	for y := range height {
		s.addPapers(y)
		for x := 0; x < width; {
			x += s.addInk(x, y)
		}
	}
	var file bytes.Buffer
	fmt.Fprintf(&file, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", width*cellWidth, height*cellHeight)
	fmt.Fprintf(&file, "<defs>\n%s</defs>\n", &s.definitions)
	fmt.Fprintf(&file, "<g shape-rendering=\"crispEdges\">\n%s%s</g>\n", &s.papers, &s.marks)
	fmt.Fprintf(&file, "<g font-family=\"%s\" font-size=\"%g\">\n%s</g>\n</svg>\n", svgFonts, fontSize, &s.text)
	return file.Bytes(), nil
}

func (s *svg) addPapers(y int) {
	paperAt := func(x int) canvas.Color {
		_, paper := colorsOf(s.screen.At(x, y).Style)
		return paper
	}
	width, _ := s.screen.Size()
	for start, end := 0, 0; start < width; start = end {
		for end < width && paperAt(end) == paperAt(start) {
			end++
		}
		fmt.Fprintf(&s.papers, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n",
			start*cellWidth, y*cellHeight, (end-start)*cellWidth, cellHeight, paperAt(start))
	}
}

// addInk adds what begins at a cell, and returns the number of cells that this takes.
func (s *svg) addInk(x, y int) (cells int) {
	cell := s.screen.At(x, y)
	ink, _ := colorsOf(cell.Style)
	cells = cellsTaken(s.screen, x, y)
	if d, ok := drawingOf(cell.Text); ok {
		fmt.Fprintf(&s.marks, `<use href="#%s" x="%d" y="%d" fill="%s"/>`+"\n", s.define(cell.Text, d), x*cellWidth, y*cellHeight, ink)
	} else if isASCII(cell.Text) && cell.Text != " " {
		words := s.wordsAt(x, y)
		cells = len(words)
		// The length keeps the words in their cells, whatever font the viewer has.
		s.addText(words, fmt.Sprintf(`x="%d" textLength="%d"`, x*cellWidth, cells*cellWidth), y, cell.Style)
	} else if cell.Text != " " {
		s.addText(cell.Text, fmt.Sprintf(`x="%d" text-anchor="middle"`, x*cellWidth+cells*cellWidth/2), y, cell.Style)
	}
	if lines := rules(cell.Style.Attrs, cells); len(lines) > 0 {
		fmt.Fprintf(&s.marks, `<path transform="translate(%d %d)" d="%s" fill="%s"/>`+"\n", x*cellWidth, y*cellHeight, pathOf(lines), ink)
	}
	return cells
}

// wordsAt returns the ASCII text of one style that begins at a cell. It ends before
// two spaces, which SVG would draw as one.
func (s *svg) wordsAt(x, y int) string {
	words := s.screen.At(x, y).Text
	for style := s.screen.At(x, y).Style; !strings.HasSuffix(words, "  "); {
		next := s.screen.At(x+len(words), y)
		if next.Style != style || !isASCII(next.Text) {
			break
		}
		words += next.Text
	}
	return strings.TrimRight(words, " ")
}

func isASCII(char string) bool { return len(char) == 1 }

func (s *svg) addText(text, place string, y int, style canvas.Style) {
	ink, _ := colorsOf(style)
	fmt.Fprintf(&s.text, `<text %s y="%d" fill="%s"`, place, y*cellHeight+baseline, ink)
	if style.Attrs&canvas.Bold != 0 {
		s.text.WriteString(` font-weight="bold"`)
	}
	if style.Attrs&canvas.Italic != 0 {
		s.text.WriteString(` font-style="italic"`)
	}
	s.text.WriteString(">")
	_ = xml.EscapeText(&s.text, []byte(text)) // A buffer never fails.
	s.text.WriteString("</text>\n")
}

// define returns the id of a character's drawing.
func (s *svg) define(char string, d drawing) string {
	id := fmt.Sprintf("u%x", []rune(char)[0])
	if s.defined[id] {
		return id
	}
	s.defined[id] = true
	fmt.Fprintf(&s.definitions, `<path id="%s" d="%s"`, id, pathOf(d.polygons))
	if d.opacity < 1 {
		fmt.Fprintf(&s.definitions, ` fill-opacity="%g"`, d.opacity)
	}
	if d.curved {
		s.definitions.WriteString(` shape-rendering="auto"`)
	}
	s.definitions.WriteString("/>\n")
	return id
}

func pathOf(polygons []polygon) string {
	var path strings.Builder
	for _, corners := range polygons {
		path.WriteString("M")
		for _, corner := range corners {
			fmt.Fprintf(&path, "%.3g,%.3g ", corner.x, corner.y)
		}
		path.WriteString("Z")
	}
	return path.String()
}
