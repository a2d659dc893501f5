package editor

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A draft keeps the typing since the last save, for when the program ends without a chance to save.
//
// It is a hidden file beside the script, with one JSON value in each line: a [draftHeader], and then a
// [draftEdit] for each change. A change is in it before it is on the screen.
type draft struct {
	path string
	file *userfile.File
}

const (
	draftVersion = 1
	draftEnding  = ".draft"
)

var draftKind = userfile.NewKind("a draft", `^\{"draft":`)

type draftHeader struct {
	Version int `json:"draft"`
	// Saved is the text of the script as it was last read or written.
	Saved string `json:"saved"`
}

// A draftEdit counts bytes.
type draftEdit struct {
	At     int    `json:"at"`
	Remove int    `json:"remove"`
	Insert string `json:"insert"`
}

// fits reports whether the edit lies within a text, and cuts no character in two.
func (e draftEdit) fits(text string) bool {
	if e.At < 0 || e.Remove < 0 || e.Remove > len(text)-e.At {
		return false
	}
	isBetweenCharacters := func(at int) bool { return at == len(text) || utf8.RuneStart(text[at]) }
	return isBetweenCharacters(e.At) && isBetweenCharacters(e.At+e.Remove)
}

func jsonLine[T draftHeader | draftEdit](v T) []byte {
	line, _ := json.Marshal(v) // Texts and numbers cannot fail.
	return append(line, '\n')
}

// draftPrefix begins the names of a script's drafts. Each window has its own.
func draftPrefix(script string) string { return "." + filepath.Base(script) + "." }

func startDraft(script, saved string) (*draft, error) {
	path := filepath.Join(filepath.Dir(script), draftPrefix(script)+strings.ToLower(rand.Text()[:8])+draftEnding)
	file, err := userfile.Start(path, draftKind, jsonLine(draftHeader{draftVersion, saved}))
	if err != nil {
		return nil, err
	}
	return &draft{path, file}, nil
}

func (d *draft) add(e edit) error {
	return d.file.Append(jsonLine(draftEdit{e.at, len(e.removed), e.inserted}))
}

// discard does not mind if the draft is gone already, with its folder.
func (d *draft) discard() error { return errors.Join(d.file.Close(), os.RemoveAll(d.path)) }

// Recover saves what was being typed in a script when a sandbox last ended without saving.
// It returns news for the user, or "" if there was no such typing.
func Recover(script string) (news string) {
	entries, _ := os.ReadDir(filepath.Dir(script)) // A folder that cannot be listed shows no drafts.
	for _, entry := range entries {
		rest, isOurs := strings.CutPrefix(entry.Name(), draftPrefix(script))
		path := filepath.Join(filepath.Dir(script), entry.Name())
		if !isOurs || filepath.Ext(rest) != draftEnding || strings.Count(rest, ".") != 1 || errors.Is(userfile.Check(path, draftKind), userfile.ErrBusy) {
			continue
		}
		keptAs, err := recoverDraft(script, path)
		if err != nil {
			news += fmt.Sprintf("Unsaved typing is not restored: %s. It stays in %s. ", strings.ReplaceAll(err.Error(), script, filepath.Base(script)), path)
			continue
		}
		news += "Your unsaved typing in " + filepath.Base(script) + " is back. " + keptNews(keptAs)
	}
	return strings.TrimSpace(news)
}

func recoverDraft(script, path string) (keptAs string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	saved, typed, err := readDraft(data)
	if err == nil && typed != saved {
		keptAs, err = save(script, typed, saved)
	}
	if err != nil {
		return "", err
	}
	return keptAs, os.Remove(path)
}

// readDraft leaves out a last line that was being written when the program ended.
func readDraft(data []byte) (saved, typed string, err error) {
	lines := bytes.Split(data, []byte("\n"))
	var header draftHeader
	switch {
	case len(data) == 0:
		return "", "", nil
	case json.Unmarshal(lines[0], &header) != nil || header.Version < 1:
		return "", "", errors.New("its first line is damaged. Copy what you need from it, and delete it")
	case header.Version > draftVersion:
		return "", "", errors.New("a newer ecs-sandbox has written it. Open the script with that one")
	}
	typed = header.Saved
	for i := 1; i < len(lines)-1; i++ {
		var e draftEdit
		if json.Unmarshal(lines[i], &e) != nil || !e.fits(typed) {
			return "", "", fmt.Errorf("its line %d is damaged. Delete that line and those after it, to get back the typing before them", i+1)
		}
		typed = typed[:e.At] + e.Insert + typed[e.At+e.Remove:]
	}
	return header.Saved, typed, nil
}

func keptNews(keptAs string) string {
	if keptAs == "" {
		return ""
	}
	return "Another program had changed the file too. Its version is in " + keptAs + ". "
}
