package life

import (
	"math"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// Board is the resource that finds a cell's entity. Its edges wrap around. A cell
// is one world unit wide.
type Board struct {
	Columns, Rows int
	Cells         []ecs.Entity
}

func (b *Board) at(cell Cell) ecs.Entity {
	return b.Cells[(cell.Row+b.Rows)%b.Rows*b.Columns+(cell.Column+b.Columns)%b.Columns]
}

// block returns a cell and the eight around it.
func block(middle Cell) (cells [9]Cell) {
	for i := range cells {
		cells[i] = Cell{middle.Column + i%3 - 1, middle.Row + i/3 - 1}
	}
	return cells
}

// exhibit is Gosper's glider gun, an eater for its gliders, and a pentadecathlon.
const exhibit = `
..........................................
...........................#..............
.........................#.#..............
...............##......##............##...
..............#...#....##............##...
...##........#.....#...##.................
...##........#...#.##....#.#..............
.............#.....#.......#..............
..............#...#.......................
...............##.........................
..........................#...............
...........................##.............
..........................##..............
..........................................
..........................................
......#....#..............................
....##.####.##............................
......#....#.....................##.......
.................................#.#......
...................................#......
...................................##.....
..........................................
`

func setup(rules ecs.Res[Rules], board ecs.ResMut[Board], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	b, soup := board.Get(), rules.Get().Soup
	width, height := float64(b.Columns), float64(b.Rows)
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: height / 2, AspectRatio: width / height})
	commands.SpawnNamed("Board").Insert(
		scene.At(0, 0), scene.Sprite{Size: scene.Vec2{X: width, Y: height}, Color: scene.RGB(0x161b2e), Layer: -1},
	)
	lines := strings.Fields(exhibit)
	for row := range b.Rows {
		for column := range b.Columns {
			cell := commands.Spawn().Insert(
				Cell{column, row}, Neighbors{},
				scene.At(float64(column)+0.5-width/2, height/2-0.5-float64(row)),
				scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Hidden: true},
			)
			inExhibit := row < len(lines) && column < len(lines[row]) && lines[row][column] == '#'
			if soup == 0 && inExhibit || rand.Get().Float64() < soup {
				cell.Insert(Alive{})
			}
			b.Cells = append(b.Cells, cell.ID())
		}
	}
}

// restock clears the board on c, and fills it at random on r.
func restock(input ecs.Res[ecs.Input], cells ecs.Query1[Cell], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	scatter := input.Get().IsKeyPressed(ecs.KeyR)
	if !scatter && !input.Get().IsKeyPressed(ecs.KeyC) {
		return
	}
	for cell := range cells.All() {
		if scatter && rand.Get().IntN(3) == 0 {
			commands.Entity(cell).Insert(Alive{})
		} else {
			commands.Entity(cell).Remove(Alive{})
		}
	}
}

// A stroke is a drag of the mouse. One that starts on a living cell erases.
type stroke struct {
	Last   Cell
	Erases bool
}

// draw joins where the pointer was to where it is, so that a quick drag leaves no gaps.
func draw(input ecs.Res[ecs.Input], board ecs.Res[Board], pen ecs.Local[stroke], alive ecs.Query1[Alive], commands ecs.Commands) {
	b, mouse := board.Get(), input.Get()
	x, y := mouse.MousePosition()
	to := Cell{
		Column: max(0, min(int(x+float64(b.Columns)/2), b.Columns-1)),
		Row:    max(0, min(int(float64(b.Rows)/2-y), b.Rows-1)),
	}
	if mouse.IsKeyPressed(ecs.MouseLeft) {
		_, lives := alive.Get(b.at(to))
		*pen.Get() = stroke{Last: to, Erases: lives}
	} else if !mouse.IsKeyDown(ecs.MouseLeft) {
		return
	}
	from := pen.Get().Last
	across, down := float64(to.Column-from.Column), float64(to.Row-from.Row)
	length := max(math.Abs(across), math.Abs(down), 1)
	for i := range int(length) {
		share := float64(i+1) / length
		cell := b.at(Cell{from.Column + int(math.Round(across*share)), from.Row + int(math.Round(down*share))})
		if pen.Get().Erases {
			commands.Entity(cell).Remove(Alive{})
		} else {
			commands.Entity(cell).Insert(Alive{})
		}
	}
	pen.Get().Last = to
}
