package panel

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// ScriptAPI is the page of the help that lists what scripts can use, and describes the name under the cursor.
type ScriptAPI struct {
	list
	// all are in the order of esengine.d.ts, and found are those that match the search, the best first.
	all, found []reference.Entry
	search     string
	typing     bool
	searchKey  string
}

// Typing reports whether keys go into the search.
func (p *ScriptAPI) Typing() bool { return p.typing }

// Type takes a key and its action while the search is being typed, and reports false if it has no use for them.
func (p *ScriptAPI) Type(stroke keymap.Stroke, action string) bool {
	switch {
	case stroke.Text != "":
		p.find(p.search + stroke.Text)
	case stroke.Name == "backspace":
		_, size := utf8.DecodeLastRuneInString(p.search)
		p.find(p.search[:len(p.search)-size])
	case action == "list.choose":
		p.typing = false
	case action == "close":
		p.typing = false
		p.find("")
	default:
		return false
	}
	return true
}

// A match says how well an entry fits a search. A lower one is listed first.
type match int

const (
	wholeName match = iota
	startOfName
	partOfName
	partOfDoc
	noMatch
)

// matchOf takes the search in lower case.
func matchOf(entry reference.Entry, search string) match {
	switch name := strings.ToLower(entry.Name); {
	case name == search:
		return wholeName
	case strings.HasPrefix(name, search):
		return startOfName
	case strings.Contains(strings.ToLower(fullName(entry)), search):
		return partOfName
	case strings.Contains(strings.ToLower(entry.Doc), search):
		return partOfDoc
	}
	return noMatch
}

func fullName(entry reference.Entry) string {
	if entry.Owner == "" {
		return entry.Name
	}
	return entry.Owner + "." + entry.Name
}

func (p *ScriptAPI) find(search string) {
	p.search, p.cursor = search, 0
	search = strings.ToLower(strings.TrimSpace(search))
	p.found = slices.DeleteFunc(slices.Clone(p.all), func(entry reference.Entry) bool { return matchOf(entry, search) == noMatch })
	slices.SortStableFunc(p.found, func(a, b reference.Entry) int { return cmp.Compare(matchOf(a, search), matchOf(b, search)) })
}

func (p *ScriptAPI) draw(c canvas.Canvas, th *theme.Theme) {
	// Nearly every description fits in usualRows, so the list keeps its height as the cursor moves.
	const usualRows = 6
	width, height := c.Size()
	p.drawSearch(penAt(c, 0), th)
	below := c.Sub(0, 1, width, height-1)
	if len(p.found) == 0 {
		drawEmpty(below, th, "No name or description has this text.")
		return
	}
	description := describeEntry(p.found[p.cursor], th, width)
	names, bottom := splitBottom(below, th, min(max(usualRows, len(description)), height*2/3))
	p.list.draw(names, th, len(p.found), true, func(row *pen, i int) {
		row.put(th.Text, fullName(p.found[i])).right(th.Faint, p.found[i].Section, 1)
	})
	bottom.Draw(0, 0, strings.Join(description, "\n"))
}

func (p *ScriptAPI) drawSearch(row *pen, th *theme.Theme) {
	row.right(th.Faint, text.Count(len(p.found), "name"), 0).put(th.Key, p.searchKey+" ")
	switch {
	case p.typing:
		row.put(th.Strong, p.search).put(theme.NewInk(th.Text.With(canvas.Reverse)), " ")
	case p.search != "":
		row.put(th.Strong, p.search)
	default:
		row.put(th.Faint, "searches the names and descriptions")
	}
}

// describeEntry returns the signature and the comment as styled lines.
func describeEntry(entry reference.Entry, th *theme.Theme, width int) []string {
	lines := text.Wrap(th.Key.Render(entry.Signature), width)
	if entry.Doc != "" {
		lines = append(lines, text.Wrap(th.Text.Render(entry.Doc), width)...)
	}
	return lines
}
