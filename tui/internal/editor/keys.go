package editor

import (
	"regexp"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

// motions are the keys that move the cursor within the text. With Shift they select.
var motions = map[string]func(code string, at int) int{
	"left": previousChar, "right": nextChar, "home": home, "end": lineEnd,
	"ctrl+left": previousWord, "ctrl+right": nextWord, "ctrl+home": textStart, "ctrl+end": textEnd,
	// These are what macOS sends for Option and an arrow.
	"alt+left": previousWord, "alt+right": nextWord, "alt+b": previousWord, "alt+f": nextWord,
}

// erasers are the keys that delete, each as far as a motion goes.
var erasers = map[string]func(code string, at int) int{
	"backspace": previousChar, "delete": nextChar,
	"ctrl+backspace": previousWord, "alt+backspace": previousWord, "ctrl+w": previousWord, "ctrl+delete": nextWord,
}

// Press answers a key. action is what the key is bound to in the editor, or "".
func (e *Editor) Press(stroke keymap.Stroke, action string) {
	if stroke.Name == "" && stroke.Text == "" {
		return // A modifier has gone down by itself.
	}
	e.view.follows = true
	if e.chooseCompletion(stroke.Name, action) {
		return
	}
	key, selects := strings.Replace(stroke.Name, "shift+", "", 1), strings.Contains(stroke.Name, "shift+")
	if rows, isVertical := map[string]int{"up": -1, "down": 1, "pgup": -e.view.page(), "pgdown": e.view.page()}[key]; isVertical {
		e.moveTo(e.placeBelow(rows), selects)
		return
	}
	e.view.column = noColumn
	switch from, to := e.bounds(); {
	case action != "":
		e.act(action)
	case stroke.Text != "":
		e.ifRoomFor(stroke.Text, e.typeChar)
	case key == "enter" || key == "ctrl+j":
		e.ifRoomFor("\r\n"+indentAt(e.text, from), func(string) { e.newLine() })
	case key == "tab" && selects:
		e.shiftLines(false)
	case erasers[key] != nil:
		e.erase(erasers[key])
	case key == "left" && !selects && from < to:
		e.moveTo(from, false)
	case key == "right" && !selects && from < to:
		e.moveTo(to, false)
	case motions[key] != nil:
		e.moveTo(motions[key](e.text, e.cursor), selects)
	}
	e.narrowCompletion()
}

func (e *Editor) act(action string) {
	switch action {
	case "editor.complete":
		if e.isEmpty() && !e.isInIndent() {
			e.complete()
		} else {
			e.ifRoomFor(strings.Repeat(e.level(), 1+strings.Count(e.selected(), "\n")), func(string) { e.shiftLines(true) })
		}
	case "editor.undo":
		e.undo()
	case "editor.redo":
		e.redo()
	case "editor.select-all":
		e.choose(selection{0, len(e.text)})
	case "editor.error":
		if e.HasMark() {
			e.goTo(e.mark.at)
		}
	}
}

func (e *Editor) moveTo(at int, selects bool) {
	if selects {
		e.choose(selection{e.anchor, at})
	} else {
		e.choose(cursorAt(at))
	}
}

// ifRoomFor refuses a text that would take the whole past its limit.
func (e *Editor) ifRoomFor(text string, insert func(string)) {
	if len(e.text)+len(text) > maxSize {
		e.tell("That is too long: " + errTooLong.Error() + ". Split the script into files.")
		return
	}
	insert(text)
}

// Paste puts a text in the place of the selection.
func (e *Editor) Paste(text string) {
	e.completion, e.view.follows, e.view.column = completion{}, true, noColumn
	if text != "" {
		e.ifRoomFor(text+strings.Repeat("\r", strings.Count(text, "\n")), func(string) { e.paste(text) })
	}
}

// Copy returns the selection, or else the cursor's whole line. If cuts is set, it also deletes that.
func (e *Editor) Copy(cuts bool) string {
	taken := e.selection
	if taken.isEmpty() {
		taken = selection{lineStart(e.text, e.cursor), nextChar(e.text, lineEnd(e.text, e.cursor))}
	}
	from, to := taken.bounds()
	copied := e.text[from:to]
	if cuts {
		e.completion, e.view.follows, e.isOpen = completion{}, true, false
		e.change(edit{from, copied, ""})
	}
	return copied
}

// Find selects the next place that has some words, in any letter case. After the end it goes on from the top.
func (e *Editor) Find(words string) (found bool) {
	pattern, err := regexp.Compile("(?i)" + regexp.QuoteMeta(words))
	if err != nil || words == "" {
		return false
	}
	_, after := e.bounds()
	for _, start := range []int{after, 0} {
		if match := pattern.FindStringIndex(e.text[start:]); match != nil {
			e.goTo(start + match[0])
			e.moveTo(start+match[1], true)
			return true
		}
	}
	return false
}
