package slice

import "github.com/regola/regola/interp/internal/ir"

// Live gives the registers whose values may still be read, at each instruction where the solver takes the machine's state:
// before and after a draw, after a call, at the top of a loop, and at the start.
func Live(fn *ir.Function) map[int][]ir.Reg {
	live := stoppingPoints(fn)
	wanted := make([]bool, len(fn.Code))
	for i := range live {
		wanted[i] = true
	}
	readers, jumpers := make([][]int32, fn.Regs), make([][]int32, fn.Labels+1)
	for i := range fn.Code {
		in := &fn.Code[i]
		if in.Operands(func(r *ir.Reg) { readers[*r] = append(readers[*r], int32(i)) }); in.Op.Jumps() {
			jumpers[in.Label] = append(jumpers[in.Label], int32(i))
		}
	}
	visited := make([]ir.Reg, len(fn.Code))
	for r, pending := range readers {
		for reg := ir.Reg(r); len(pending) > 0; {
			i := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; visited[i] == reg {
				continue
			}
			if visited[i] = reg; wanted[i] {
				live[int(i)] = append(live[int(i)], reg)
			}
			if fn.Code[i].Op == ir.Label {
				pending = append(pending, jumpers[fn.Code[i].Label]...)
			}
			if i > 0 && !fn.Code[i-1].Op.Ends() && fn.Code[i-1].Dst != reg {
				pending = append(pending, i-1)
			}
		}
	}
	return live
}

func stoppingPoints(fn *ir.Function) map[int][]ir.Reg {
	points, heads, due := map[int][]ir.Reg{}, loopHeads(fn), true
	for i := range fn.Code {
		in := &fn.Code[i]
		if in.Op == ir.Label {
			due = due || heads[in.Label]
			continue
		}
		draws := in.Op.Draws()
		if due || draws {
			points[i], due = nil, false
		}
		if draws || in.Op == ir.Call {
			points[i+1] = nil
		}
	}
	return points
}
