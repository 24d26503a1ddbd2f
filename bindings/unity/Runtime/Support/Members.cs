using System;
using System.Collections.Generic;
using Crumple.Engines;

namespace Crumple.Unity
{
    // When a world calls on its components, in order.
    internal enum Moment
    {
        BeforeBodies,
        AfterBodies,
        BeforeCharacters,
        AfterCharacters,
        // The frame is animated. What the bodies moved is shown, so that cloth can hang from it.
        Show,
        BeforeCloth,
        AfterCloth,
    }

    // The components that have an object in one world.
    internal sealed class Members
    {
        private readonly Registry<CrumpleBehaviour> ids = new(member => member != null);
        private readonly List<CrumpleBehaviour> all = new List<CrumpleBehaviour>();
        // A copy, since components may come and go while they are called.
        private readonly List<CrumpleBehaviour> round = new List<CrumpleBehaviour>();

        public ulong Add(CrumpleBehaviour member)
        {
            all.Add(member);
            return ids.IdOf(member);
        }

        public void Remove(CrumpleBehaviour member) => all.Remove(member);

        public CrumpleBehaviour Find(ulong id) => ids.Find(id);

        public void Run(Moment moment)
        {
            round.Clear();
            foreach (CrumpleBehaviour member in all) round.Add(member);
            foreach (CrumpleBehaviour member in round)
            {
                try { if (member.IsBuilt) member.Run(moment); }
                catch (Exception thrown) { member.Fail(thrown); }
            }
        }

        public void ReleaseAll()
        {
            CrumpleBehaviour.Waiting.AddRange(all);
            while (all.Count > 0) all[all.Count - 1].Release();
        }
    }
}
