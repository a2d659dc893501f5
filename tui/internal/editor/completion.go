package editor

import (
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A completion is the list of names that could finish the word at the cursor. It is closed if it has none.
type completion struct {
	offers []script.Completion
	chosen int
	// from is where the word begins.
	from int
	// taken is the one that has just been inserted, whose description stays until the next key.
	taken *script.Completion
}

// IsCompleting reports whether the list of names is open.
func (e *Editor) IsCompleting() bool { return len(e.completion.offers) > 0 }

func (e *Editor) offer() {
	path, _ := filepath.Abs(e.path) // If this fails, other files' names are not offered.
	read := func(other string) string {
		v, _ := readVersion(filepath.FromSlash(other)) // Nor are those of a file that cannot be read.
		return v.text
	}
	e.completion = completion{}
	e.completion.from, e.completion.offers = script.Complete(filepath.ToSlash(path), e.text, e.cursor, read)
}

// complete takes the only name that fits, or opens the list.
func (e *Editor) complete() {
	switch e.offer(); len(e.completion.offers) {
	case 0:
		e.tell("No name that the sandbox knows fits here.")
	case 1:
		e.take()
	}
}

// take inserts the chosen name, and its import if the script lacks that.
func (e *Editor) take() {
	chosen, from := e.completion.offers[e.completion.chosen], e.completion.from
	e.completion, e.isOpen = completion{taken: &chosen}, false
	name, imported := edit{from, e.text[from:e.cursor], chosen.Name}, edit{chosen.ImportAt, "", strings.ReplaceAll(chosen.Import, "\n", e.lineBreak())}
	if imported.at > from {
		imported.at = name.follow(imported.at)
	}
	e.ifRoomFor(name.inserted+imported.inserted, func(string) { e.change(name, imported) })
}

// chooseCompletion reports whether a key belongs to the open list.
func (e *Editor) chooseCompletion(key, action string) bool {
	c := &e.completion
	switch c.taken = nil; {
	case !e.IsCompleting():
		return false
	case key == "down":
		c.chosen = (c.chosen + 1) % len(c.offers)
	case key == "up" || key == "shift+tab":
		c.chosen = (c.chosen + len(c.offers) - 1) % len(c.offers)
	case key == "enter" || action == "editor.complete":
		e.take()
	case action == "editor.leave":
		e.completion = completion{}
	default:
		return false
	}
	return true
}

// narrowCompletion keeps the list in step with the word, and closes it once the cursor has left that.
func (e *Editor) narrowCompletion() {
	if from := e.completion.from; e.IsCompleting() {
		if e.offer(); e.completion.from != from {
			e.completion = completion{}
		}
	}
}

// DrawCompletion lays the list, with what is known of the chosen name, over the whole screen, beside the cursor.
func (e *Editor) DrawCompletion(screen canvas.Canvas, th *theme.Theme) {
	const maxWidth, maxRows = 76, 6
	c := e.completion
	offers := c.offers
	if c.taken != nil && c.taken.Signature != "" {
		offers = []script.Completion{*c.taken}
	} else if !e.IsCompleting() {
		return
	}
	width, height := screen.Size()
	box := th.Box()
	room := max(1, min(maxWidth, width)-box.GetHorizontalFrameSize())
	first := max(0, min(c.chosen-maxRows/2, len(offers)-maxRows))
	names := english.Words(offers[first:min(len(offers), first+maxRows)], func(o script.Completion) string { return text.Truncate(english.Safe(o.Name), room/2) })
	nameWidth := lipgloss.Width(strings.Join(names, "\n"))
	for i, name := range names {
		ink := th.Text
		if first+i == c.chosen {
			ink = th.Brand
		}
		names[i] = ink.Render(text.Fit(name, nameWidth))
	}
	about := describe(offers[c.chosen], max(1, room-nameWidth-2), th)
	picture := box.Render(lipgloss.JoinHorizontal(lipgloss.Top, strings.Join(names, "\n"), "  ", strings.Join(about[:min(len(about), maxRows)], "\n")))

	size, cursor := image.Pt(lipgloss.Size(picture)), e.cursorCell()
	y := cursor.Y + 1
	if y+size.Y >= height && cursor.Y >= size.Y {
		y = cursor.Y - size.Y
	}
	screen.Draw(max(0, min(cursor.X-widthOf(e.text[skipLeft(e.text, e.cursor, letters):e.cursor])-2, width-size.X)), y, picture)
}

func describe(offer script.Completion, width int, th *theme.Theme) []string {
	paragraph := func(ink theme.Ink, words string) []string {
		if words == "" {
			return nil
		}
		return text.Wrap(ink.Render(english.Safe(words)), width)
	}
	signature := paragraph(th.Component, offer.Signature)
	if len(signature) > 2 {
		signature = []string{signature[0], text.Truncate(signature[1]+" "+signature[2], width)}
	}
	return slices.Concat(paragraph(th.Text, offer.Doc), signature)
}
