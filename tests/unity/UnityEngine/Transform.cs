using System.Collections.Generic;

namespace UnityEngine
{
    // No scale above a turned child may be uneven or negative here.
    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();

        private Quaternion turn = Quaternion.identity;

        protected Transform() { }

        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get => Alive(turn); set => turn = value.Unit; }
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 lossyScale => Vector3.Scale(parent?.lossyScale ?? Vector3.one, localScale);
        public Vector3 up => rotation * Vector3.up;
        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;

        public Matrix4x4 localToWorldMatrix => (parent?.localToWorldMatrix ?? Matrix4x4.identity) *
            Matrix4x4.TRS(localPosition, localRotation, localScale);

        public Vector3 position
        {
            get => parent?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent?.worldToLocalMatrix.MultiplyPoint3x4(value) ?? value;
        }

        public Quaternion rotation
        {
            get => parent is null ? localRotation : parent.rotation * localRotation;
            set => localRotation =
                parent is null ? value : Quaternion.Inverse(parent.rotation) * value;
        }

        public Vector3 TransformPoint(Vector3 position) =>
            localToWorldMatrix.MultiplyPoint3x4(position);
        public bool IsChildOf(Transform parent) =>
            this == parent || (this.parent?.IsChildOf(parent) ?? false);

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);

        public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation) =>
            (this.localPosition, this.localRotation) = (localPosition, localRotation);

        public void GetLocalPositionAndRotation(
            out Vector3 localPosition, out Quaternion localRotation) =>
            (localPosition, localRotation) = (this.localPosition, this.localRotation);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            (Vector3 place, Quaternion way) = (position, rotation);
            this.parent?.Children.Remove(this);
            (this.parent = parent)?.Children.Add(this);
            if (worldPositionStays) SetPositionAndRotation(place, way);
        }

        internal override void End()
        {
            parent?.Children.Remove(this);
            base.End();
        }
    }
}
