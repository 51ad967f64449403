package duel

import lua "github.com/yuin/gopher-lua"

const luaDuel = `
local roll = roll
local harm = {0, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4}

local function blow(to_hit, die, plus)
  local natural = roll(20)
  if natural == 20 or natural ~= 1 and natural + to_hit >= 20 then
    return harm[roll(die) + plus]
  end
  return 0
end

function duel(hero, foe)
  repeat
    foe = foe - blow(10, 10, 2)
    if foe <= 0 then return true end
    hero = hero - blow(11, 12, 0) - blow(11, 12, 0)
  until hero <= 0
  return false
end
`

func inLua() (Sampler, error) {
	c, state := &cup{}, lua.NewState(lua.Options{SkipOpenLibs: true})
	state.Register("roll", func(state *lua.LState) int {
		state.Push(lua.LNumber(c.roll(state.CheckInt(1))))
		return 1
	})
	if err := state.DoString(luaDuel); err != nil {
		return nil, err
	}
	duel := lua.P{Fn: state.GetGlobal("duel"), NRet: 1, Protect: true}
	return c.sampler(func() (bool, error) {
		if err := state.CallByParam(duel, lua.LNumber(health), lua.LNumber(health)); err != nil {
			return false, err
		}
		won := state.ToBool(-1)
		state.Pop(1)
		return won, nil
	}), nil
}
