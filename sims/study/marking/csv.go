package marking

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// Table is the kind of file that [WriteCSV] writes. A table to which a teacher has added a last column is not of that kind.
var Table = userfile.NewKind("a table of marks", `^answer,passed,total,.*,late,problem\r?\n`)

// A cell knows its column, so that the heading and the rows cannot differ in order.
type cell struct{ column, text string }

// WriteCSV writes a row for each mark, of which there is at least one.
func WriteCSV(w io.Writer, marks []Mark) error {
	rows := make([][]string, 1+len(marks))
	for i, mark := range marks {
		for _, cell := range cellsOf(mark) {
			if i == 0 {
				rows[0] = append(rows[0], userfile.Cell(cell.column))
			}
			rows[1+i] = append(rows[1+i], userfile.Cell(cell.text))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func cellsOf(mark Mark) []cell {
	digit := map[bool]string{false: "0", true: "1"}
	cells := []cell{{"answer", mark.Answer}, {"passed", strconv.Itoa(mark.Passed)}, {"total", strconv.Itoa(mark.Total)}}
	if len(mark.Parts) > 1 {
		for _, part := range mark.Parts {
			cells = append(cells, cell{part.Name, strconv.Itoa(part.Passed)})
		}
	}
	for _, verdict := range mark.Tests {
		cells = append(cells, cell{verdict.Name, digit[verdict.Passed]})
	}
	return append(cells, cell{"id", mark.ID}, cell{"file", mark.File}, cell{"late", digit[mark.Late]}, cell{"problem", mark.Problem})
}
