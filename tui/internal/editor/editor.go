// Package editor is the text box in which a script is written.
//
// A [buffer] holds the text. Each change to it goes into a [draft] at once, and into the
// script's file at a save. An [Editor] joins those to the keys, the mouse and the screen.
// [External] starts the user's own editor instead.
//
// tview's TextArea would not do: it has one colour for all text, and splits a "\r\n".
package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// An Editor has one file open.
type Editor struct {
	path string
	buffer
	// saved is the file's text as it was last read or written.
	saved string
	// unreadable says why the file cannot be shown, if it cannot.
	unreadable error
	// draft is nil until there is typing to keep. isDraftBroken is set once it has failed to keep some.
	draft         *draft
	isDraftBroken bool

	view       view
	mark       mark
	completion completion
	lastClick  click
	news       []string
}

// A mark is an error or a warning at its place in the text, which it follows through later edits.
type mark struct {
	trace.Diagnosis
	at int
	// isDealtWith is set once its line has been edited, so the message may no longer be true.
	isDealtWith bool
}

// Open reads a file, with any typing that a crash has kept from being saved. One that is
// not there is empty until its first save. The cursor begins at the first TODO.
func Open(path string) *Editor {
	e := &Editor{path: path}
	e.onEdit = e.noteEdit
	e.tell(Recover(path))
	if v, err := readVersion(path); err == nil {
		e.text, e.saved = v.text, v.text
	} else if !errors.Is(err, fs.ErrNotExist) {
		e.unreadable = err
	}
	if todo := strings.Index(e.text, "TODO"); todo >= 0 {
		e.goTo(lineEnd(e.text, todo))
	}
	return e
}

// Path returns that of the file.
func (e *Editor) Path() string { return e.path }

// Refusal says why the file cannot be edited here, or is nil.
func (e *Editor) Refusal() error {
	if e.unreadable != nil {
		return fmt.Errorf("%s cannot be edited here: %w", filepath.Base(e.path), e.unreadable)
	}
	return userfile.Check(e.path, anyText)
}

// IsChanged reports whether there is something to save.
func (e *Editor) IsChanged() bool { return e.text != e.saved }

// TakeNews returns what the user should be told since it was last asked, or "".
func (e *Editor) TakeNews() string {
	news := strings.Join(e.news, " ")
	e.news = nil
	return news
}

func (e *Editor) tell(news string) {
	if news != "" {
		e.news = append(e.news, strings.TrimSpace(news))
	}
}

func (e *Editor) noteEdit(change edit) {
	e.mark.at = change.follow(e.mark.at)
	if change.at <= lineEnd(e.text, e.mark.at) && lineStart(e.text, e.mark.at) <= change.at+len(strings.TrimSuffix(change.inserted, "\n")) {
		e.mark.isDealtWith = true
	}
	if e.text == e.saved && e.draft == nil || e.isDraftBroken {
		return
	}
	var err error
	if e.draft == nil {
		e.draft, err = startDraft(e.path, e.saved)
	}
	if err == nil {
		err = e.draft.add(change)
	}
	if err != nil {
		e.isDraftBroken = true
		e.tell("Save soon, since a crash would lose your typing: " + err.Error())
	}
}

// Save writes the text if it has changed. After an error the editor and the draft still have it.
func (e *Editor) Save() error {
	e.completion = completion{}
	if !e.IsChanged() {
		e.Refresh()
		return e.dropDraft()
	}
	keptAs, err := save(e.path, e.text, e.saved)
	e.tell(keptNews(keptAs))
	if err != nil {
		return err
	}
	e.saved, e.isOpen = e.text, false
	return e.dropDraft()
}

func (e *Editor) dropDraft() (err error) {
	if e.draft != nil {
		err = e.draft.discard()
	}
	e.draft, e.isDraftBroken = nil, false
	return err
}

// Close saves. If that fails, the draft stays for the next time that the file is opened.
// If there is no whole draft either, the text goes to a temporary file.
func (e *Editor) Close() error {
	err := e.Save()
	if err == nil || !e.IsChanged() {
		return err
	}
	if e.draft != nil {
		err = errors.Join(err, e.draft.file.Close())
	}
	if e.draft != nil && !e.isDraftBroken && userfile.Exists(e.draft.path) {
		return fmt.Errorf("%w. Your typing comes back when you next open it", err)
	}
	rescue, rescueErr := os.CreateTemp("", "unsaved-*-"+filepath.Base(e.path))
	if rescueErr != nil {
		return errors.Join(err, rescueErr)
	}
	_, rescueErr = rescue.WriteString(e.text)
	return errors.Join(fmt.Errorf("%w. Your text is in %s", err, rescue.Name()), rescueErr, rescue.Close())
}

// Refresh follows what another program has done to the file, unless there are changes here too. Undo brings back the text before.
func (e *Editor) Refresh() {
	if e.IsChanged() {
		return
	}
	v, err := readVersion(e.path)
	if errors.Is(err, fs.ErrNotExist) && e.unreadable == nil {
		return // Some programs save by deleting first. If it stays away, the next save writes it anew.
	}
	if e.unreadable = err; err == nil && v.text != e.saved {
		_ = e.dropDraft() // It has no change to keep, and at worst stays behind.
		e.saved = v.text
		cursor := trace.SourceAfter("", []byte(e.text[:e.cursor]))
		e.become(v.text)
		e.choose(cursorAt(placeOf(e.text, cursor)))
	}
}

// Mark shows an error or a warning of this file below its line, and goes there unless the user
// has gone on typing. The zero Diagnosis takes it away.
func (e *Editor) Mark(d trace.Diagnosis) {
	if d == e.mark.Diagnosis {
		return
	}
	e.mark = mark{Diagnosis: d, at: placeOf(e.text, d.Source)}
	if e.HasMark() && !e.IsChanged() {
		e.goTo(e.mark.at)
	}
}

// HasMark reports whether it shows an error or a warning.
func (e *Editor) HasMark() bool { return e.mark.Text != "" }

// Line returns the number of the cursor's line.
func (e *Editor) Line() int { return strings.Count(e.text[:e.cursor], "\n") + 1 }

// GoTo puts the cursor at a place in the file.
func (e *Editor) GoTo(source trace.Source) { e.goTo(placeOf(e.text, source)) }

// goTo is for a jump, after which the window shows what is around the cursor.
func (e *Editor) goTo(at int) {
	e.choose(cursorAt(at))
	e.view.follows, e.view.centres, e.view.column = true, true, noColumn
}
