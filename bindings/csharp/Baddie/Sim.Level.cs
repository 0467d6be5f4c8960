using System.Collections.Generic;
using System.Text;

namespace Baddie
{
    // Reads and edits the level.
    public sealed unsafe partial class Sim
    {
        /// <summary>The tick, the hash, the outcome, and the level's size and warnings.</summary>
        public Info GetInfo()
        {
            using var sim = Borrow();
            RawInfo raw;
            sim.Check(C.baddie_get_info(sim, &raw));
            return raw.Read(handle.Strings);
        }

        /// <summary>The level's spawns, players first.</summary>
        public List<Spawn> GetSpawns(List<Spawn>? into = null) =>
            Fill<RawSpawn, Spawn>(into, (sim, _, items, room, count) => C.baddie_get_spawns(sim, items, room, count));

        /// <summary>The tiles' characters, in a string for each row.</summary>
        public string[] GetTiles()
        {
            var tiles = Bytes((sim, _, items, room, count) => C.baddie_get_tiles(sim, items, room, count));
            var info = GetInfo();
            var rows = new string[info.Height];
            for (var row = 0; row < rows.Length; row++)
            {
                rows[row] = Encoding.ASCII.GetString(tiles, row * info.Width, info.Width);
            }
            return rows;
        }

        /// <summary>Changes a tile to a character of a text level. Brains notice by themselves.</summary>
        public void SetTile(int column, int row, char tile)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_set_tile(sim, column, row, Ascii(tile)));
        }

        /// <summary>Makes a tile a slope or a low block, with these heights at its sides.</summary>
        public void SetFloor(int column, int row, float left, float right)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_set_floor(sim, column, row, left, right));
        }

        /// <summary>Those heights.</summary>
        public (float Left, float Right) GetFloor(int column, int row)
        {
            using var sim = Borrow();
            float left;
            float right;
            sim.Check(C.baddie_get_floor(sim, column, row, &left, &right));
            return (left, right);
        }

        /// <summary>Makes top-down routes avoid a cell, as if it were 1 to 255 tiles across.</summary>
        public void SetCost(int column, int row, int cost)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_set_cost(sim, column, row, cost));
        }

        /// <summary>A cell's cost. It is 1 unless it was set.</summary>
        public int GetCost(int column, int row)
        {
            using var sim = Borrow();
            int cost;
            sim.Check(C.baddie_get_cost(sim, column, row, &cost));
            return cost;
        }
    }
}
