using System;
using System.Collections.Generic;
using System.Numerics;

namespace Baddie
{
    // Movers, timed tiles, springs, conveyors and links. Each kind is counted from 0, the level's own first.
    public sealed unsafe partial class Sim
    {
        /// <summary>Adds a platform or a saw whose centre goes through these points, and returns its index.</summary>
        public uint AddMover(ReadOnlySpan<Vector2> path, float width, float height, float speed, Options? options = null)
        {
            using var sim = Borrow();
            using var keys = new Utf8(options);
            uint mover;
            fixed (Vector2* points = path)
            {
                sim.Check(C.baddie_add_mover(sim, (float*)points, (nuint)path.Length, width, height, speed, keys, &mover));
            }
            return mover;
        }

        /// <summary>Adds cells between two corners that are there for some seconds, and gone for some.</summary>
        public void AddTimed(int column, int row, int toColumn, int toRow, char tile, float on, float off, float offset = 0)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_add_timed(sim, column, row, toColumn, toRow, Ascii(tile), on, off, offset));
        }

        /// <summary>Throws a platformer body that stands in this cell so high.</summary>
        public void AddSpring(int column, int row, float height)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_add_spring(sim, column, row, height));
        }

        /// <summary>Has the floor tiles of a row carry bodies rightward at this speed.</summary>
        public void AddConveyor(int column, int row, int toColumn, float speed)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_add_conveyor(sim, column, row, toColumn, speed));
        }

        /// <summary>Adds a link from one cell to another, and returns its index.</summary>
        public uint AddLink(int column, int row, int toColumn, int toRow, Options? options = null)
        {
            using var sim = Borrow();
            using var keys = new Utf8(options);
            uint link;
            sim.Check(C.baddie_add_link(sim, column, row, toColumn, toRow, keys, &link));
            return link;
        }

        /// <summary>Says where the game has put the centre of a mover. Call it before each tick.</summary>
        public void ReportMover(uint mover, float x, float y)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_report_mover(sim, mover, x, y));
        }

        /// <summary>Makes a mover <c>running</c>, <c>stopped</c> or <c>gone</c>.</summary>
        public void SetMoverState(uint mover, string state)
        {
            using var sim = Borrow();
            using var stateText = new Utf8(state);
            sim.Check(C.baddie_set_mover_state(sim, mover, stateText));
        }

        /// <summary>Opens or shuts a link.</summary>
        public void SetLinkOpen(uint link, bool isOpen)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_set_link_open(sim, link, isOpen ? (byte)1 : (byte)0));
        }

        /// <summary>Limits a link to one team, or with null lets all take it.</summary>
        public void SetLinkTeam(uint link, string? team)
        {
            using var sim = Borrow();
            using var teamText = new Utf8(team);
            sim.Check(C.baddie_set_link_team(sim, link, teamText));
        }

        /// <summary>Says that the game has taken an actor through its custom link.</summary>
        public void FinishLink(uint actor)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_finish_link(sim, actor));
        }

        /// <summary>The index of the link that an actor is in, or null.</summary>
        public uint? GetTransit(uint actor)
        {
            using var sim = Borrow();
            int link;
            sim.Check(C.baddie_get_transit(sim, actor, &link));
            return link < 0 ? (uint?)null : (uint)link;
        }

        /// <summary>The movers as they are now.</summary>
        public List<Mover> GetMovers(List<Mover>? into = null) =>
            Fill<RawMover, Mover>(into, (sim, _, items, room, count) => C.baddie_get_movers(sim, items, room, count));

        /// <summary>The timed tiles as they are now.</summary>
        public List<Timed> GetTimed(List<Timed>? into = null) =>
            Fill<RawTimed, Timed>(into, (sim, _, items, room, count) => C.baddie_get_timed(sim, items, room, count));

        /// <summary>The links as they are now.</summary>
        public List<Link> GetLinks(List<Link>? into = null) =>
            Fill<RawLink, Link>(into, (sim, _, items, room, count) => C.baddie_get_links(sim, items, room, count));
    }
}
