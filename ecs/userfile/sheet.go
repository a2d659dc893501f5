package userfile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Cell keeps a spreadsheet from taking text for a formula, by the apostrophe that marks text there.
// Some split a row at semicolons too, so what follows one is guarded in the same way.
func Cell(words string) string {
	parts := strings.Split(english.Safe(words), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimSpace(part), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// A Sheet collects a CSV file of any length on the disk. The file itself changes only in [Sheet.Save].
type Sheet struct {
	path        string
	kind        Kind
	spool       *os.File
	buffer      *bufio.Writer
	beyondASCII bool
}

// NewSheet fails if the file could not be written. Close the sheet afterwards.
func NewSheet(path string, kind Kind) (*Sheet, error) {
	if ending := filepath.Ext(path); slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(ending)) {
		return nil, fmt.Errorf("cannot write %s: the table is CSV, which every spreadsheet opens. Name it %s.csv", path, strings.TrimSuffix(path, ending))
	}
	if err := Check(path, kind); err != nil {
		return nil, err
	}
	spool, err := os.CreateTemp(filepath.Dir(path), temporaryName)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	// Without a name, not even a crash leaves it behind. Windows refuses this until Close.
	os.Remove(spool.Name())
	return &Sheet{path: path, kind: kind, spool: spool, buffer: bufio.NewWriter(spool)}, nil
}

func (s *Sheet) Write(data []byte) (int, error) {
	s.beyondASCII = s.beyondASCII || slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
	n, err := s.buffer.Write(data)
	return n, cannotWrite(s.path, err)
}

// Save creates or replaces the file. Excel reads UTF-8 only after a byte order mark. Other
// programs take that for a part of the first cell, so only a file that needs one gets it.
func (s *Sheet) Save() error {
	flushErr := s.buffer.Flush()
	if _, err := s.spool.Seek(0, io.SeekStart); cmp.Or(flushErr, err) != nil {
		return cannotWrite(s.path, cmp.Or(flushErr, err))
	}
	var content io.Reader = s.spool
	if s.beyondASCII {
		content = io.MultiReader(strings.NewReader("\ufeff"), content)
	}
	file, err := start(s.path, s.kind, content)
	if err != nil {
		return err
	}
	return file.Close()
}

// Close drops what has been collected. Another goroutine may still be writing.
func (s *Sheet) Close() {
	s.spool.Close()
	os.Remove(s.spool.Name())
}
