"""The actions between teammates."""
